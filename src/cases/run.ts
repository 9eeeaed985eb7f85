import { createHash } from "node:crypto";
import pLimit from "p-limit";
import { messageOf, TraceAgentError } from "../support/errors.js";
import { maskSecretsIn } from "../support/secrets.js";
import { oneLine } from "../support/text.js";
import { checksLittle } from "./match.js";
import { type AgentRequest, Play, type Trial } from "./play.js";
import type { CaseReport, CaseRun, TestCase } from "./schema.js";

/** Gives the next assistant message, in OpenAI's shape. `signal` is aborted when the answer is no longer awaited. */
export type CaseAgent = (request: AgentRequest, options: { signal: AbortSignal }) => unknown;

export interface RunCasesOptions {
  /** How often each case is played (1). */
  trials?: number;
  /** For each answer (60). */
  timeoutSeconds?: number;
  /** How many trials run at once (1). */
  concurrency?: number;
  onProgress?: (trialsDone: number, trials: number) => void;
}

export interface PlayedCases extends CaseReport {
  /** Each trial as a chat log. */
  runs: CaseRun[];
}

/** A fault in how the agent was named, which every case would meet. It ends the run. */
export class AgentSetupError extends TraceAgentError {}

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Plays each case against an agent. One that throws, hangs or answers nonsense fails that trial alone. */
export async function runCases(
  cases: readonly TestCase[],
  agent: CaseAgent,
  { trials = 1, timeoutSeconds = 60, concurrency = 1, onProgress }: RunCasesOptions = {},
): Promise<PlayedCases> {
  if (!(Number.isInteger(trials) && trials > 0))
    throw new TraceAgentError(`a case can't be played ${trials} times`, { remedy: "Give 1 or more trials." });
  const limit = pLimit(concurrency);
  let done = 0;
  const playOnce = async (testCase: TestCase, trial: number): Promise<CaseRun> => {
    const play = new Play(testCase);
    const { passed, reason } = await playOut(play, agent, timeoutSeconds);
    onProgress?.(++done, cases.length * trials);
    const names = { id: `${testCase.name}-${trial}`, task_id: testCase.name, trial };
    const grade = { reward: Number(passed), reason, expected_calls: play.expectedCalls() };
    return maskSecretsIn({ schema_version: 1, ...names, ...grade, messages: play.messages });
  };
  const played = await Promise.all(
    cases.map(async (testCase) => ({
      testCase,
      runs: await Promise.all(Array.from({ length: trials }, (_, trial) => limit(playOnce, testCase, trial))),
    })),
  ).finally(limit.clearQueue);
  const results = played.map(({ testCase, runs }) => {
    const all = runs.map(({ reward, reason }) => ({ passed: reward === 1, reason }));
    const telling = all.find(({ passed }) => !passed) ?? (all[0] as Trial);
    return { case: testCase.name, ...telling, checks_little: checksLittle(testCase), trials: all };
  });
  const passed = results.filter((result) => result.passed).length;
  return {
    schema_version: 1,
    summary: { cases: cases.length, passed, failed: cases.length - passed, trials },
    results,
    runs: withOwnIds(played.flatMap(({ runs }) => runs)),
  };
}

/** Two agents can answer one case alike, and `compare` must not take that for one run given twice. */
function withOwnIds(runs: readonly CaseRun[]): CaseRun[] {
  const hash = createHash("sha256");
  for (const run of runs) hash.update(JSON.stringify(run));
  const mark = hash.digest("hex").slice(0, 6);
  return runs.map((run) => ({ ...run, id: `${run.id}-${mark}` }));
}

async function playOut(play: Play, agent: CaseAgent, timeoutSeconds: number): Promise<Trial> {
  try {
    for (;;) {
      const trial = play.take(await answerWithin(timeoutSeconds, agent, play.request()));
      if (trial) return trial;
    }
  } catch (error) {
    if (error instanceof AgentSetupError) throw error;
    return play.failure(`the agent gave no answer: ${oneLine(messageOf(error), 300)}`);
  }
}

async function answerWithin(seconds: number, agent: CaseAgent, request: AgentRequest): Promise<unknown> {
  const waiting = new AbortController();
  const { signal } = waiting;
  const late = new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  const timeOut = (): void => waiting.abort(new Error(`it timed out after ${seconds} s`));
  const timer = setTimeout(timeOut, Math.min(seconds * 1000, LONGEST_TIMER_MS));
  try {
    return await Promise.race([late, (async () => agent(request, { signal }))()]);
  } finally {
    clearTimeout(timer);
  }
}
