import { createHash } from "node:crypto";
import { memo } from "../support/memo.js";
import type { ToolCall, TraceEvent } from "../trace/events.js";
import type { ToolRegistry } from "../trace/tools.js";
import type { Trace } from "../trace/trace.js";
import type { Failure, RegistryFile, Split, SplitManifest } from "./convert/schema.js";
import { type Row, rowsOf } from "./rows.js";

/** One simulation or logged chat, reduced to what the lab uses. */
export interface Conversation {
  id: string;
  /** The task, or the conversation itself where there are no tasks. */
  taskId: string;
  /** The name of its file. Runs in several files can share an id. */
  source: string;
  split: Split;
  synthetic: boolean;
  policy?: string;
  /** What the agent saw and did. */
  events: TraceEvent[];
  /** Null when it was not graded, or was lost to infrastructure. */
  passed: boolean | null;
  /** The agent's gold actions; null without gold. */
  goldActions: ToolCall[] | null;
  /** The diagnosis of a run that failed. */
  failure?: Failure;
}

/** Everything that conversion makes. Only measurement may read it. */
export interface Dataset {
  conversations: Conversation[];
  manifest: SplitManifest;
  registry: RegistryFile;
}

/** Conversations with their rows, and the tools that they may know of. */
export interface Corpus {
  conversations: readonly Conversation[];
  rows: readonly Row[];
  registry: ToolRegistry;
}

const TRAIN_ONLY = Symbol("train only");

/** All that design code is handed. Only `trainSetOf` can make one, so dev and test data can't get in. */
export interface TrainSet extends Corpus {
  readonly [TRAIN_ONLY]: true;
}

export function trainSetOf({ conversations, registry }: Pick<Dataset, "conversations" | "registry">): TrainSet {
  const train = conversations.filter(({ split }) => split === "train");
  const tools = registry.tools.flatMap(({ held_out, ...tool }) => (held_out ? [] : [tool]));
  return { [TRAIN_ONLY]: true, conversations: train, rows: train.flatMap(rowsIn), registry: { tools } };
}

const knownRows = new WeakMap<Conversation, Row[]>();

/** The same objects each time, so that fitting and measuring can share what they work out about a row. */
export function rowsIn(conversation: Conversation): Row[] {
  return memo(knownRows, conversation, () => rowsOf(conversation));
}

/** A conversation for code that reads traces. Of its gold, only the actions are left. */
export function asTrace({ id, taskId, source, policy, events, passed, goldActions }: Conversation): Trace {
  const actions = goldActions?.map((action) => ({ ...action, by: "agent" as const }));
  return {
    id,
    taskId,
    format: "lab",
    sourcePath: source,
    policy,
    events,
    ending: { status: "completed" },
    gold: actions && { actions, communicate: [], assertions: [], stateChecks: [] },
    grade: { passed, grader: "recorded", checks: [] },
    warnings: [],
  };
}

/** A hash of conversations and whatever else is given, by which stale artifacts are told. File names don't count. */
export function digestOf(conversations: readonly Conversation[], ...more: unknown[]): string {
  const hash = createHash("sha256").update(JSON.stringify(more));
  for (const { id, taskId, split, events, passed, goldActions } of conversations) {
    hash.update(JSON.stringify([id, taskId, split, passed, goldActions, events.map(contentOf)]));
  }
  return hash.digest("hex");
}

export function trainDigest({ conversations, registry }: Corpus): string {
  return digestOf(conversations, registry.tools);
}

function contentOf(event: TraceEvent): unknown {
  return event.type === "call" ? [event.name, event.arguments, event.result?.text, event.result?.isError] : event.text;
}
