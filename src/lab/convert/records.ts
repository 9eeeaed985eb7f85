import { sum, unique } from "../../support/collections.js";
import { bareCall, isAgentCall, type MessageEvent, type TraceEvent } from "../../trace/events.js";
import { type Conversation, type Dataset, digestOf, rowsIn } from "../dataset.js";
import type { Row } from "../rows.js";
import { alignActions, isFailure } from "./align.js";
import type { ActionSequence, ConversionSummary, FailureRow, SplitSizes, SupervisionRow } from "./schema.js";
import { identityOf } from "./stored.js";

/** A row in its place: `index` is its line in `turn_supervision.jsonl`, from 0. */
export interface PlacedRow {
  index: number;
  row: Row;
  conversation: Conversation;
}

export function placedRows(conversations: readonly Conversation[]): PlacedRow[] {
  return conversations
    .flatMap((conversation) => rowsIn(conversation).map((row) => ({ row, conversation })))
    .map((placed, index) => ({ index, ...placed }));
}

export function isUserMessage(event: TraceEvent): event is MessageEvent {
  return event.type === "message" && event.role === "user";
}

export function supervisionRows({ conversations }: Dataset): SupervisionRow[] {
  return placedRows(conversations).map(({ index, row, conversation }) => ({
    schema_version: 1,
    row_index: index,
    ...identityOf(conversation),
    message_index: row.messageIndex,
    user_message: row.context.findLast(isUserMessage)?.text ?? null,
    prior_tool_calls: row.context.filter(isAgentCall).map(({ name }) => name),
    expected_calls: row.calls.map(bareCall),
  }));
}

export function actionSequences({ conversations, registry }: Dataset): ActionSequence[] {
  return conversations.map((conversation) => ({
    schema_version: 1,
    ...identityOf(conversation),
    passed: conversation.passed,
    first_user_message: conversation.events.find(isUserMessage)?.text ?? null,
    gold_actions: conversation.goldActions,
    actual_actions: conversation.events.filter(isAgentCall).map(bareCall),
    alignment: alignActions(conversation, registry),
  }));
}

export function failureRows({ conversations, registry }: Dataset): FailureRow[] {
  return conversations.flatMap((conversation) =>
    alignActions(conversation, registry)
      .filter((action) => isFailure(action, registry))
      .map((action) => ({ schema_version: 1, ...identityOf(conversation), passed: conversation.passed, ...action })),
  );
}

export function splitSizes(conversations: readonly Conversation[]): SplitSizes {
  const sizeOf = (split: string): SplitSizes["all"] => {
    const members = conversations.filter((conversation) => split === "all" || conversation.split === split);
    const tasks = unique(members.map(({ taskId }) => taskId)).length;
    return { tasks, simulations: members.length, rows: members.flatMap(rowsIn).length };
  };
  return { all: sizeOf("all"), train: sizeOf("train"), dev: sizeOf("dev"), test: sizeOf("test") };
}

export function conversionSummary(dataset: Dataset): ConversionSummary {
  const { conversations, registry } = dataset;
  const rows = conversations.flatMap(rowsIn);
  const splits = splitSizes(conversations);
  return {
    schema_version: 1,
    input_digest: digestOf(conversations),
    registry_digest: digestOf([], registry.tools),
    synthetic: conversations.some(({ synthetic }) => synthetic),
    ...splits.all,
    calls: sum(rows.map(({ calls }) => calls.length)),
    parallel_rows: rows.filter(({ calls }) => calls.length > 1).length,
    failure_rows: failureRows(dataset).length,
    splits,
  };
}
