import type { JsonObject } from "../support/json.js";
import { namedSecretsIn } from "../support/secrets.js";
import type { ToolCall, TraceEvent, Usage } from "./events.js";

export type { Usage };

/** The `format` of a diff that is judged with no run behind it. */
export const BARE_DIFF = "diff";

export interface Ending {
  /**
   * `interrupted`: cut off or stopped from outside. `limit`: out of steps, errors, time or money.
   * `error`: the agent or its turn failed. `infrastructure`: the harness failed, so the run says nothing of the agent.
   */
  status: "completed" | "interrupted" | "limit" | "error" | "infrastructure";
  /** In the source's own words, such as `user_stop` or an error message. */
  reason?: string;
}

/** What a run did. It holds no grade and no gold, so code that is handed a `Run` can't lean on either. */
export interface Run {
  id: string;
  /** The name of the format that it was read from. */
  format: string;
  /** What the agent was asked, where the source records it. */
  task?: string;
  taskId?: string;
  trial?: number;
  domain?: string;
  /** The rules that the agent was given. */
  policy?: string;
  /** Tool schemas as the source recorded them, in OpenAI's shape. */
  toolSchemas?: JsonObject[];
  agent?: string;
  model?: string;
  cwd?: string;
  events: TraceEvent[];
  ending: Ending;
  usage?: Usage;
  /** The part of `usage` that repeats another session's messages, as a branch or a side question does. */
  copiedUsage?: { from: string; usage: Usage };
  /** The session that started this one as its subagent. */
  parentId?: string;
  /** The run's wall time as the source states it, else from its first record to its last. */
  durationMs?: number;
  /** The workspace's unified diff when the run ended. */
  finalDiff?: string;
  /** The model's last reply had neither text nor a call, and so left no event. */
  endsOnEmptyReply?: boolean;
  /** Its file is still being written, so it has neither failed nor ended. */
  inProgress?: boolean;
  /** Made by a generator, not by a real agent. Reports say so. */
  synthetic?: boolean;
  /** Recorded where the user's words can't be seen, as in front of an MCP server. */
  hidesUser?: boolean;
}

export interface GoldAction extends ToolCall {
  by: "agent" | "user";
  /** The arguments that the grader compares, when not all. */
  comparedArguments?: string[];
}

/** What the task's author wanted. */
export interface Gold {
  actions: GoldAction[];
  /** What the agent must tell the user. */
  communicate: string[];
  /** Statements that a model judges against the conversation. */
  assertions: string[];
  /** Checks on the environment's final state. */
  stateChecks: ToolCall[];
  /** The parts that the reward is made of, such as `DB` and `COMMUNICATE`. */
  rewardBasis?: string[];
  /** The simulated user's instructions. */
  scenario?: string;
  /** The task's definition as the source has it. */
  definition?: JsonObject;
}

export interface GradeCheck {
  kind: "database" | "action" | "communicate" | "assertion" | "state" | "test";
  passed: boolean;
  /** What was checked: the action's name, the information, the assertion or the test. */
  subject?: string;
  /** Whether a test is of the behaviour that was asked for, or of what worked before. */
  covers?: "asked" | "existing";
  /** What a failed test printed, where the grader keeps it by test. */
  output?: string;
}

/** A grader's verdict. */
export interface Grade {
  /** Null when the grader ran and could not tell. */
  passed: boolean | null;
  reward?: number;
  /** Who graded, such as `tau2`, `harbor` or `swe`. */
  grader: string;
  message?: string;
  checks: GradeCheck[];
  /** What the grader printed, for a run that didn't pass. */
  output?: string;
  /** Why the grader judged no behaviour, where it says so. */
  obstacle?: "no patch" | "patch rejected" | "grader failed";
}

export interface Trace extends Run {
  /** The file's path as reached from the input. */
  sourcePath: string;
  /** What the run is judged by: the task's definition, or what the grader checked where that differs or stands alone. */
  gold?: Gold;
  /** The gold as the task's definition has it. No reward can change it, so a split may rest on it. */
  declaredGold?: Gold;
  grade?: Grade;
  /** What the reader found odd and could read past. */
  warnings: string[];
  /** How often each record type that the reader does not know occurred. */
  unknownRecords?: Record<string, number>;
}

/** The run alone, with the labels removed at run time too. */
export function withoutLabels({ gold: _gold, declaredGold: _declared, grade: _grade, ...run }: Trace): Run {
  return run;
}

/** The passwords and keys in its calls. A diagnosis quotes them in sentences, where no field's name marks them. */
export function secretsOf({ events, gold }: Trace): RegExp | undefined {
  const calls = [...events.filter((event) => event.type === "call"), ...(gold?.actions ?? [])];
  return namedSecretsIn(calls.map((call) => call.arguments));
}
