import { callDifferences, sameCall } from "../../conversation/values/match.js";
import { bareCall, type CallEvent, isAgentCall, type ToolCall } from "../../trace/events.js";
import { findTool, type ToolRegistry } from "../../trace/tools.js";
import type { Conversation } from "../dataset.js";
import { nearestLabel } from "../labels.js";

export interface CallVerdict {
  isWrong: boolean;
  /** The call itself, or what should have stood in its place. Undefined where that is not known. */
  right?: ToolCall;
}

/** Whether a recorded call was right, as far as the run's gold or grade shows. */
export function judgeCall(call: CallEvent, conversation: Conversation, registry: ToolRegistry): CallVerdict {
  const { passed, goldActions, failure } = conversation;
  if (passed === null && !goldActions) return { isWrong: false };
  const isRead = findTool(registry, call.name)?.effect === "read";
  if (call.result?.isError) {
    const retry = retryOf(call, conversation);
    // A lookup that fails on what the user gave is no fault of the agent's.
    if (!retry && isRead) return { isWrong: false, right: bareCall(call) };
    return { isWrong: true, right: retry && judgeCall(retry, conversation, registry).right };
  }
  if (isRead || !failure) return { isWrong: false, right: bareCall(call) };
  // Where the user or the task is to blame, the gold doesn't say what the conversation called for.
  if (failure.blame !== "agent") return { isWrong: false };
  const fault = failure.calls.find(({ actual }) => actual && sameCall(actual, call));
  if (fault) return { isWrong: true, right: fault.expected ?? undefined };
  if (isNeedlessHandoff(call, conversation, registry)) return { isWrong: true };
  return { isWrong: false, right: goldActions || failure.calls.length > 0 ? bareCall(call) : undefined };
}

/** The arguments of a call that are known to be wrong. Undefined where its tool is. */
export function wrongArguments(
  call: CallEvent,
  conversation: Conversation,
  registry: ToolRegistry,
): string[] | undefined {
  const { isWrong, right } = judgeCall(call, conversation, registry);
  if (!isWrong) return [];
  const wanted = right ? [right] : call.result?.isError ? (conversation.goldActions ?? []) : [];
  const nearest = nearestLabel(call, { context: [], calls: wanted }, registry);
  return nearest && callDifferences(nearest, call, findTool(registry, call.name)).map(({ argument }) => argument);
}

export function isNeedlessHandoff(call: ToolCall, { failure }: Conversation, registry: ToolRegistry): boolean {
  return failure?.error_type === "needless transfer" && findTool(registry, call.name)?.effect === "handoff";
}

/** The agent's own correction of a rejected call: the same tool straight afterwards, accepted with one value changed. */
function retryOf(call: CallEvent, { events }: Conversation): CallEvent | undefined {
  const later = events.slice(events.indexOf(call) + 1);
  const next = later.find((event) =>
    event.type === "call"
      ? event.messageIndex !== call.messageIndex
      : event.type === "message" && event.role === "user",
  );
  if (!next || !isAgentCall(next) || next.name !== call.name || next.result?.isError !== false) return undefined;
  const changed = Object.keys(next.arguments).filter(
    (name) => JSON.stringify(next.arguments[name]) !== JSON.stringify(call.arguments[name]),
  );
  return changed.length === 1 ? next : undefined;
}
