import { classifyCalls } from "../conversation/classify.js";
import { readConversation } from "../conversation/conversation.js";
import { touchesWorkspace } from "../formats/tools/actions.js";
import { type CallEvent, isAgentCall } from "../trace/events.js";
import { baseSteps, type Step, type StepEvent, type StepJudge } from "../trace/steps.js";
import type { Run } from "../trace/trace.js";
import { indexWorkspace } from "../workspace/build.js";
import type { Facts } from "./facts.js";
import type { CallStep, RunKind } from "./rule.js";

export interface FactOptions {
  judge?: StepJudge;
  /** The run's last call, when it is only proposed. The rules then judge no other. */
  proposed?: Omit<CallStep, "step">;
}

/** In these, a run with no call is a conversation. In a coding agent's own format, it is work left undone. */
const CHAT_FORMATS = ["chat", "langfuse", "langsmith", "agents-sdk"];

/** A run that works in a folder or a shell is coding. One that mostly calls a domain's tools is tool use. */
export function kindOf(run: Run): RunKind {
  const calls = run.events.filter(isAgentCall);
  const onFiles = calls.filter(({ action }) => touchesWorkspace(action));
  const onDomain = calls.filter(({ action }) => !action);
  const isTalk = calls.length === 0 && CHAT_FORMATS.includes(run.format) && !run.cwd && run.finalDiff === undefined;
  if (onFiles.length === 0) return run.domain || run.policy || onDomain.length > 0 || isTalk ? "tool-use" : "coding";
  const hasWorkplace = run.cwd !== undefined || onFiles.some(({ action }) => action?.type === "shell");
  return onDomain.length >= onFiles.length && (run.domain || !hasWorkplace) ? "tool-use" : "coding";
}

/** Classifies a run's steps, and builds each index that it has material for. */
export function readFacts(run: Run, { judge, proposed }: FactOptions = {}): Facts {
  const kind = kindOf(run);
  const firstStepAt = kind === "coding" ? endOfRequest(run) : 0;
  const sourced = baseSteps(run.events.slice(firstStepAt), run.events[firstStepAt - 1]?.time);
  const steps = sourced.map(({ step }) => step);
  const isJudged = (event: StepEvent): boolean => !proposed || event === proposed.event;
  const calls = sourced.flatMap(({ step, event }) =>
    isAgentCall(event) && isJudged(event) ? { step, event, tool: proposed?.tool } : [],
  );
  const facts: Facts = { run, kind, steps, calls, isProposed: proposed !== undefined };

  const isOnFiles = (event: StepEvent): boolean => event.type === "call" && touchesWorkspace(event.action);
  if (kind === "coding") facts.workspace = indexWorkspace(run, sourced, () => true, judge);
  else if (sourced.some(({ event }) => isOnFiles(event)))
    facts.workspace = indexWorkspace(run, sourced, isOnFiles, judge);

  const isOnDomain = (event: CallEvent): boolean => (kind === "coding" ? !event.action : !isOnFiles(event));
  if (kind === "tool-use" || calls.some(({ event }) => isOnDomain(event))) {
    const conversation = readConversation(run, proposed?.tool && { tools: [proposed.tool] }, firstStepAt);
    const own = conversation.calls.filter(({ event }) => isOnDomain(event) && isJudged(event));
    if (kind === "tool-use" && !proposed) classifyCalls(conversation, own, steps, judge);
    facts.conversation = conversation;
    facts.domainCalls = own
      .filter(({ event }) => event.by === "agent")
      .map((call) => ({ step: steps[call.stepId - 1] as Step, event: call.event, tool: proposed?.tool, call }));
  }
  return facts;
}

/** The opening request is the task. Leaving it out numbers a rollout's steps as its stream does. */
function endOfRequest({ events }: Run): number {
  const end = events.findIndex((event) => event.type !== "message" || event.role === "assistant");
  return end < 0 ? events.length : end;
}
