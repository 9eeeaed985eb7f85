import type { TraceEvent } from "../../trace/events.js";
import type { Conversation } from "../dataset.js";
import type { SplitManifest, StoredConversation } from "./schema.js";

type StoredEvent = StoredConversation["events"][number];

/** The fields by which every artifact names a conversation. */
export function identityOf({ id, taskId, source, split }: Conversation): SplitManifest["assignments"][number] {
  return { simulation_id: id, task_id: taskId, source, split };
}

export function storeConversation(conversation: Conversation): StoredConversation {
  const { synthetic, policy, passed, goldActions, failure, events } = conversation;
  const labels = { passed, gold_actions: goldActions, failure };
  return { schema_version: 1, ...identityOf(conversation), synthetic, policy, ...labels, events: storeEvents(events) };
}

export function restoreConversation(stored: StoredConversation): Conversation {
  const { simulation_id: id, task_id: taskId, source, split, synthetic, policy, passed, failure } = stored;
  const events = stored.events.map(restoreEvent);
  return { id, taskId, source, split, synthetic, policy, passed, goldActions: stored.gold_actions, failure, events };
}

/** The events as they come back from storage, so that one run and separate steps see the same data. */
export function asStored(events: readonly TraceEvent[]): TraceEvent[] {
  return storeEvents(events).map(restoreEvent);
}

function storeEvents(events: readonly TraceEvent[]): StoredEvent[] {
  return events.flatMap((event): StoredEvent[] => {
    const message_index = event.messageIndex;
    if (event.type === "message") return [{ type: "message", message_index, role: event.role, text: event.text }];
    if (event.type !== "call") return [];
    const { name, result } = event;
    const answer = result && { text: result.text, is_error: result.isError, message_index: result.messageIndex };
    return [{ type: "call", message_index, name, arguments: event.arguments, result: answer }];
  });
}

function restoreEvent(event: StoredEvent): TraceEvent {
  const messageIndex = event.message_index;
  if (event.type === "message") return { type: "message", messageIndex, role: event.role, text: event.text };
  const { name, result } = event;
  const answer = result && { text: result.text, isError: result.is_error, messageIndex: result.message_index };
  return { type: "call", by: "agent", messageIndex, name, arguments: event.arguments, result: answer };
}
