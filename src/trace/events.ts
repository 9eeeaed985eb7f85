import type { JsonObject } from "../support/json.js";

export interface Usage {
  /** Includes the cached ones. */
  inputTokens: number;
  cachedInputTokens: number;
  /** Includes the reasoning ones. */
  outputTokens: number;
  reasoningTokens: number;
  costUsd?: number;
}

export interface EventBase {
  /** The source's own id for the event. */
  id?: string;
  /** The source's own name for this kind of record, such as `command_execution`. */
  itemType?: string;
  /** 0-based position in the source's own message list. A message's text and its calls share one. */
  messageIndex?: number;
  /** Which agent acted, when it was not the main one: a side chain or a subagent. */
  subagent?: string;
  /** When it was recorded, in milliseconds since 1970. */
  time?: number;
  /** What one reply of the model cost. Only one of the events that the reply made has it. */
  usage?: Usage;
}

export interface MessageEvent extends EventBase {
  type: "message";
  /** `system` also covers context that a harness injects in the user's name. */
  role: "system" | "user" | "assistant";
  text: string;
}

export interface ReasoningEvent extends EventBase {
  type: "reasoning";
  text: string;
}

/** A tool's name and arguments. */
export interface ToolCall {
  name: string;
  arguments: JsonObject;
}

export interface CallResult {
  text: string;
  /** The tool refused or failed. For a shell command that ran, see `exitCode`. */
  isError: boolean;
  exitCode?: number;
  /** The command was stopped, or was still running when the trace ended. `text` is what it had printed. */
  isPartial?: boolean;
  messageIndex?: number;
  /** When it arrived, in milliseconds since 1970. */
  time?: number;
}

export interface FileChange {
  path: string;
  kind: "add" | "update" | "delete";
  movedTo?: string;
  /** The changed lines, each starting with `+`, `-`, a space or `@@`. Absent when the source keeps only paths. */
  diff?: string;
}

/** What a coding agent's own tool does, in terms that every format shares. */
export type Action =
  | { type: "shell"; command: string; cwd?: string }
  | { type: "read"; paths: string[] }
  | { type: "search"; query: string; paths: string[] }
  | { type: "edit"; changes: FileChange[] }
  | { type: "web"; query: string }
  /** Plans, to-do lists, waiting, submitting: the agent's own housekeeping. */
  | { type: "housekeeping" };

/** A tool call with its result. */
export interface CallEvent extends EventBase, ToolCall {
  type: "call";
  /** A simulated user can have tools of its own. The agent sees neither those calls nor their results. */
  by: "agent" | "user";
  /** Absent for a domain's tools, such as an order lookup or an MCP tool. */
  action?: Action;
  /** Absent when the call never finished. */
  result?: CallResult;
}

/** Something that happened to the run, rather than something that it did. */
export interface NoticeEvent extends EventBase {
  type: "notice";
  kind: "warning" | "error" | "compaction" | "turns-undone" | "unknown-record";
  text: string;
}

export type TraceEvent = MessageEvent | ReasoningEvent | CallEvent | NoticeEvent;

export function isAgentCall(event: TraceEvent): event is CallEvent {
  return event.type === "call" && event.by === "agent";
}

/** Whether the call finished and the tool accepted it. */
export function succeeded(call: CallEvent): boolean {
  return call.result !== undefined && !call.result.isError;
}

/** The name and arguments alone. */
export function bareCall({ name, arguments: values }: ToolCall): ToolCall {
  return { name, arguments: values };
}
