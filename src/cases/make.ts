import { createHash } from "node:crypto";
import { basename } from "node:path";
import { readConversation } from "../conversation/conversation.js";
import { registryFromSchemas } from "../conversation/tools/from-schemas.js";
import { inferRegistry } from "../conversation/tools/infer.js";
import { sameCall } from "../conversation/values/match.js";
import type { Analysis } from "../diagnose/analyse.js";
import { failuresAmong } from "../diagnose/batch/together.js";
import { openAiMessages, openAiTool } from "../formats/chat/write.js";
import { visibleToAgent } from "../graph/context.js";
import { groupBy } from "../support/collections.js";
import type { JsonObject } from "../support/json.js";
import { folderNamer } from "../support/names.js";
import { isMasked, maskSecretsIn } from "../support/secrets.js";
import { type CallEvent, isAgentCall, succeeded, type TraceEvent } from "../trace/events.js";
import { findTool, type ToolRegistry } from "../trace/tools.js";
import { secretsOf, type Trace } from "../trace/trace.js";
import { type Expectations, firstStep, toMend, toRepeat } from "./expectations.js";
import { Play } from "./play.js";
import type { MadeCases, TestCase } from "./schema.js";

export interface MakeCasesOptions {
  /** Makes a case of each passed run's last write, in place of each failed run. */
  passed?: boolean;
  /** The tools' definitions. By default those that the runs recorded, and else what their calls show. */
  tools?: readonly JsonObject[];
  /** Told of each run that gives no case. */
  onSkip?: (skipped: MadeCases["skipped"][number]) => void;
}

/** A case before it has its conversation. `start` is the position of the first event that the agent must replace. */
interface Draft extends Expectations {
  start: number;
  diagnosis?: Analysis["diagnosis"];
}

const UNRECORDED = "No result was recorded for this call.";
const NAME_LENGTH = 50;
const HASH_LENGTH = 6;

/** Turns runs into tests for the agent that made them. Keys and tokens are masked. */
export function makeCases(traces: readonly Trace[], options: MakeCasesOptions = {}): TestCase[] {
  const failures = options.passed ? undefined : failuresAmong(traces);
  const nameOf = folderNamer();
  return [...groupBy(traces, ({ domain }) => domain).values()].flatMap((runs) => {
    const tools = toolsOf(runs, options.tools);
    const byTask = groupBy(runs, ({ taskId }) => taskId);
    return runs.flatMap((trace) => {
      const analysis = failures?.get(trace);
      if (failures ? !analysis : !trace.grade?.passed) return [];
      const draft = analysis ? ofFailure(trace, analysis, tools) : ofPass(trace, tools);
      const peer =
        trace.taskId === undefined ? undefined : byTask.get(trace.taskId)?.find(({ grade }) => grade?.passed);
      const testCase = typeof draft === "string" ? draft : caseOf(trace, draft, tools, peer);
      if (typeof testCase === "string") {
        options.onSkip?.({ source_path: trace.sourcePath, id: trace.id, reason: testCase });
        return [];
      }
      return { ...testCase, name: nameOf(testCase.name) };
    });
  });
}

/** A tool that only the gold names must be on offer too. */
function toolsOf(runs: readonly Trace[], given: readonly JsonObject[] | undefined): ToolRegistry {
  const wanted = runs
    .flatMap(({ gold }) => gold?.actions ?? [])
    .map((action): CallEvent => ({ type: "call", ...action }));
  const all = [...runs, { events: wanted }];
  const stated = registryFromSchemas(given ?? runs.flatMap(({ toolSchemas }) => toolSchemas ?? []), all);
  return { tools: [...stated.tools, ...inferRegistry(all).tools.filter(({ name }) => !findTool(stated, name))] };
}

function ofFailure(trace: Trace, analysis: Analysis, tools: ToolRegistry): Draft | string {
  const { diagnosis, facts } = analysis;
  const { events } = trace;
  const index = diagnosis.critical_message_index ?? undefined;
  const step =
    facts.kind === "tool-use" ? facts.conversation?.moments[(diagnosis.critical_step_id ?? 0) - 1] : undefined;
  const at = step?.at ?? events.findIndex(({ messageIndex }) => index !== undefined && messageIndex === index);
  if (at < 0) return "its diagnosis names no message";
  const opening = events.findIndex((event) => event.type === "message" && event.role === "user");
  const next = events.findIndex((event, position) => position >= at && position > opening && isAgents(event));
  const start = next < 0 ? events.length : startOfMessage(events, next);
  return { start, diagnosis, ...toMend(analysis, events.slice(start), tools) };
}

function ofPass(trace: Trace, tools: ToolRegistry): Draft | string {
  const write = readConversation(trace, tools).writes.findLast(({ accepted }) => accepted);
  if (!write) return "it made no write";
  const start = startOfMessage(trace.events, write.at);
  return { start, ...toRepeat(write.event, trace.events.slice(start), tools) };
}

function isAgents(event: TraceEvent): boolean {
  return isAgentCall(event) || (event.type === "message" && event.role === "assistant");
}

function startOfMessage(events: readonly TraceEvent[], at: number): number {
  const index = events[at]?.messageIndex;
  return index === undefined ? at : events.findIndex(({ messageIndex }) => messageIndex === index);
}

function caseOf(trace: Trace, draft: Draft, tools: ToolRegistry, peer: Trace | undefined): TestCase | string {
  const { start, diagnosis, ...expectations } = draft;
  const { id, taskId, policy, events } = trace;
  const [earlier = [], later = []] = [events.slice(0, start), events.slice(start)].map((some) =>
    some.filter(visibleToAgent),
  );
  const messages = openAiMessages(earlier);
  if (policy && !messages.some(({ role }) => role === "system")) messages.unshift({ role: "system", content: policy });
  const hash = createHash("sha256")
    .update(JSON.stringify([id, messages, expectations.must]))
    .digest("hex");
  const testCase: TestCase = {
    schema_version: 1,
    name: `${(taskId === undefined ? id : `task-${taskId}`).slice(0, NAME_LENGTH)}-${hash.slice(0, HASH_LENGTH)}`,
    from: {
      file: basename(trace.sourcePath),
      id,
      task_id: taskId ?? null,
      passed: !diagnosis,
      synthetic: trace.synthetic || undefined,
      error_type: diagnosis?.error_type,
      blame: diagnosis?.blame,
      confidence: diagnosis?.confidence,
      explanation: diagnosis?.explanation,
    },
    ...expectations,
    messages,
    replies: later.flatMap((event) => (event.type === "message" && event.role === "user" ? event.text : [])),
    mocks: mocksOf(later, lookupsOf(peer, trace, tools)),
    unrecorded_result: UNRECORDED,
    tools: tools.tools.map(openAiTool),
  };
  // A case that its own recording passes would test nothing.
  if (diagnosis && isPassedBy(later, testCase)) testCase.must_not.push(...firstStep(later, tools));
  const masked = maskSecretsIn(testCase, secretsOf(trace));
  return diagnosis && isMasked(masked.must) && isPassedBy(later, masked) ? "its fault lies in a masked value" : masked;
}

/** What a passing run looked up before it changed anything, and this run never did. A mended agent may need it. */
function lookupsOf(peer: Trace | undefined, { events }: Trace, tools: ToolRegistry): CallEvent[] {
  const calls = peer?.events.filter(isAgentCall) ?? [];
  const firstWrite = calls.findIndex((call) => succeeded(call) && findTool(tools, call.name)?.effect !== "read");
  const own = events.filter(isAgentCall);
  return (firstWrite < 0 ? calls : calls.slice(0, firstWrite)).filter((call) => !own.some((it) => sameCall(it, call)));
}

function mocksOf(later: readonly TraceEvent[], borrowed: readonly CallEvent[]): TestCase["mocks"] {
  return [...later.filter(isAgentCall), ...borrowed].flatMap(({ name, arguments: values, result }) =>
    result ? { name, arguments: values, result: result.text, is_error: result.isError || undefined } : [],
  );
}

function isPassedBy(later: readonly TraceEvent[], testCase: TestCase): boolean {
  const play = new Play(testCase);
  for (const answer of openAiMessages(later).filter(({ role }) => role === "assistant")) {
    const trial = play.take(answer);
    if (trial) return trial.passed;
  }
  // The recording ends before the case does, so only what must happen could still fail it.
  return testCase.must.length === 0;
}
