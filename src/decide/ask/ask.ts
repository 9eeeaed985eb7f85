import type { ModelClient } from "../../models/client.js";
import type { Reading } from "../../request/intent/choose.js";
import type { Concept } from "../../request/languages/language.js";
import { sum } from "../../support/collections.js";
import { errorCode, fileError } from "../../support/errors.js";
import { maskSecretsIn } from "../../support/secrets.js";
import { oneLine } from "../../support/text.js";
import { isLook, look } from "../answer/look.js";
import { SCREEN } from "../answer/screen.js";
import { type Deliberation, deliberate } from "../decide.js";
import { decisionFor } from "../decision.js";
import { loadPolicy } from "../load-policy.js";
import { isEmptySearch } from "../node/graph.js";
import type { Policy } from "../policy.js";
import { describeReason } from "../reasons.js";
import { obstaclesTo } from "../route.js";
import type { AskResult, Decision, Fallback, RecordEntry } from "../schema.js";
import { DeadEnd } from "../tools/dead-end.js";
import { Workspace } from "../tools/workspace.js";
import { composeAnswer } from "./compose.js";
import { type Answer, type Job, needsModel, toolAnswer } from "./job.js";
import { edit, verify } from "./local.js";
import { orchestrate } from "./orchestrate.js";
import { partsOf } from "./parts.js";
import { appendToRecord, readRecord, reportOn } from "./record.js";

/** How `ask` may carry out a request. */
export interface AskOptions {
  /** The folder that the tools work in, and never leave. By default the current one. */
  workspace?: string;
  /** Overrides of the workspace's policy. */
  policy?: Partial<Policy>;
  /** Lets `write_file` write. Without it, a change is only shown. */
  write?: boolean;
  /** Composes words and code. Without it, the result holds what the tools found, and says what needs a model. */
  model?: ModelClient;
  /** What "this file" means, from the workspace's root. */
  file?: string;
  /** A JSON Lines file of earlier requests: status questions are answered from it, and this request is added. */
  record?: string;
}

const GENERAL_TALK: Concept[] = [
  "WHAT_IS",
  "MEANING",
  "GENERAL",
  "GREETING",
  "PROSE",
  "ADVICE",
  "HOW_TO",
  "COMPARE",
  "EXPLAIN",
  "WHY",
  "RISK",
  "EXAMPLE",
];
const NOT_DONE = {
  run: 'Nothing was run. To run a check, order it, as in "run the tests".',
  change: 'Nothing was changed. To change a file, say how, as in "set the port to 80 in app.yml".',
};

/** Decides, and carries out the decision. A path that leads nowhere ends in a fallback with its evidence, not an error. */
export async function ask(request: string, options: AskOptions = {}): Promise<AskResult> {
  const { write = false, model, file, record } = options;
  const own = loadPolicy(options.workspace ?? options.policy?.root);
  const policy = { ...own, ...options.policy, root: own.root };
  const deliberation = deliberate(request, policy);
  const { reading, route, decision } = deliberation;
  const earlier = record === undefined ? [] : readRecord(record);
  const job: Job = {
    request,
    wording: reading.wording,
    workspace: new Workspace(policy),
    write,
    model,
    file,
    steps: [],
  };

  const resultOf = (taken: Decision, answer: Answer, fallback: Fallback | null): AskResult =>
    maskSecretsIn({ ...taken, request, ...answer, steps: job.steps, fallback });
  const fallBack = (taken: Decision, fallback: Fallback): AskResult => {
    const outcome = job.steps.length > 0 && job.steps.every(isEmptySearch) ? "Found nothing" : "Could not do it";
    const answer = `${outcome}: ${fallback.evidence}.`;
    return resultOf(taken, { status: "fallback", answer, answer_source: "none" }, fallback);
  };

  const obstacle = obstaclesTo(route, reading, policy).at(-1);
  const result = obstacle
    ? fallBack(decision, { kind: "denied", evidence: describeReason(obstacle) })
    : await carryOut(job, deliberation, earlier).then(
        (answer) => resultOf(decision, answer, null),
        (error) => {
          const fallback = fallbackFrom(error);
          return fallBack(
            decisionFor(route, [{ code: `fallback_${fallback.kind}`, evidence: fallback.evidence }]),
            fallback,
          );
        },
      );
  if (record !== undefined && reading.intent !== "status") appendToRecord(record, result);
  return result;
}

async function carryOut(job: Job, whole: Deliberation, earlier: RecordEntry[]): Promise<Answer> {
  const { intent, withheld } = whole.reading;
  const parts = separateParts(job, whole);
  if (parts.length > 1) return answerEach(job, parts);
  if (intent === "status") return reportOn(earlier);
  if (intent === "talk") return job.model ? composeAnswer(job, job.model) : withoutModel(job, whole.reading);
  if (intent === "orchestrate") return orchestrate(job, whole.route);
  if (intent === "verify" || intent === "edit") return { verify, edit }[intent](job);
  const found = await look(job, intent, SCREEN);
  return withheld ? { ...found, answer: `${found.answer}\n${NOT_DONE[withheld]}` } : found;
}

/** With no model to answer in words, the next cheapest thing is a look, unless the request is plainly general. */
async function withoutModel(job: Job, { nearestLook, wording }: Reading): Promise<Answer> {
  const answer = needsModel("No tool is called for. Answering in words");
  const has = (...concepts: Concept[]): boolean => concepts.some((concept) => wording.concepts.has(concept));
  const isGeneral = !has("SYMBOL", "WE", "OUR", "CODEBASE") && has(...GENERAL_TALK);
  if (!nearestLook || isGeneral || wording.tokens.length < 3) return answer;
  const found = await look(job, nearestLook, SCREEN - 1).catch((error) => {
    if (!(error instanceof DeadEnd)) throw error;
  });
  return found ? needsModel(`${found.answer}\nThat is the nearest that the workspace has. Answering in words`) : answer;
}

/** The parts of a request that can be answered one by one: looks, and a check that the whole was decided to run. */
function separateParts({ wording, workspace: { policy } }: Job, { route }: Deliberation): Deliberation[] {
  if (route.tools.includes("write_file") || wording.declined.length > 0) return [];
  const parts = partsOf(wording)
    .filter((text) => text.trim())
    .map((text) => deliberate(text, policy));
  const isSeparate = ({ reading: { intent } }: Deliberation): boolean =>
    isLook(intent) || (intent === "verify" && route.tools.includes("test_runner"));
  return parts.every(isSeparate) && parts.some(({ reading }) => isLook(reading.intent)) ? parts : [];
}

/** A part that leads nowhere doesn't undo the others. */
async function answerEach(job: Job, parts: readonly Deliberation[]): Promise<Answer> {
  const answers: Answer[] = [];
  const deadEnds: DeadEnd[] = [];
  for (const [at, { reading, route }] of parts.entries()) {
    const own = { ...job, wording: reading.wording, model: undefined };
    const taken = sum(answers.map(({ answer }) => answer.split("\n").length + 1));
    const room = Math.floor((SCREEN - parts.length - taken) / (parts.length - at));
    try {
      const obstacle = obstaclesTo(route, reading, job.workspace.policy).at(-1);
      if (obstacle) throw new DeadEnd("denied", describeReason(obstacle));
      answers.push(await (isLook(reading.intent) ? look(own, reading.intent, room) : verify(own)));
    } catch (error) {
      if (!(error instanceof DeadEnd)) throw error;
      deadEnds.push(error);
      answers.push(toolAnswer(`Not answered, "${oneLine(reading.wording.text)}": ${error.message}.`));
    }
  }
  if (deadEnds.length === parts.length) throw deadEnds[0];
  const status = answers.find((each) => each.status !== "done")?.status;
  if (status === "needs_model" && job.model) return composeAnswer(job, job.model);
  return toolAnswer(answers.map(({ answer }) => answer).join("\n\n"), status);
}

function fallbackFrom(error: unknown): Fallback {
  if (error instanceof DeadEnd) return error.fallback;
  if (!errorCode(error)) throw error;
  return { kind: "empty_or_invalid", evidence: `a path in the request can't be used: ${fileError(error, "").problem}` };
}
