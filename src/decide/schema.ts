import { z } from "zod";
import { CHECKS, TOOL_NAMES } from "./policy.js";
import { REASON_CODES } from "./reasons.js";

/** Cheapest first. */
export const STRATEGIES = ["DIRECT_RESPONSE", "TOOL_ASSISTED", "NODE_RUNTIME_DELEGATION", "SAFE_FALLBACK"] as const;
export type Strategy = (typeof STRATEGIES)[number];

export const TASK_TYPES = [
  "simple_query",
  "repository_analysis",
  "code_mutation",
  "verification",
  "recovery",
  "reporting",
] as const;
export type TaskType = (typeof TASK_TYPES)[number];

const strategy = z.enum(STRATEGIES);
const toolName = z.enum(TOOL_NAMES);
const reasonCode = z.enum(REASON_CODES);

export const decisionSchema = z.object({
  schema_version: z.literal(1),
  selected_strategy: strategy,
  primary_execution_type: z.enum(["DIRECT_RESPONSE", "LOCAL_TOOL_EXECUTION", "NODE_EXECUTION", "FALLBACK"]),
  decision_task_type: z.enum(TASK_TYPES),
  decision_reasoning: z.string(),
  decision_reason_codes: z.array(reasonCode),
  decision_requires_tools: z.boolean(),
  decision_requires_node_runtime: z.boolean(),
  decision_must_execute: z.boolean(),
  decision_suggested_tools: z.array(toolName),
  decision_preferred_capability_path: z.enum([
    "conversation_runtime",
    "repository_intelligence",
    "engineering_workflow",
    "verification_workflow",
    "recovery_workflow",
    "reporting_workflow",
  ]),
  /** Every cheaper path, cheapest first, and why it would not do. */
  decision_rejected_paths: z.array(z.object({ strategy, reason_code: reasonCode, reason: z.string() })),
});

/** The path chosen for a request, with the evidence. */
export type Decision = z.infer<typeof decisionSchema>;

const nameSchema = z.union([z.string(), z.number()], "it must be a string or a number");

/** A line of a decision dataset. A `tool` of null expects none; one left out is not compared. */
export const decisionCaseSchema = z.object({
  id: nameSchema.optional(),
  input: z.string().regex(/\S/, "the request is empty"),
  group: nameSchema.nullish(),
  expected: z
    .strictObject({ strategy: strategy.optional(), tool: toolName.nullish(), task_type: z.enum(TASK_TYPES).optional() })
    .nullish(),
});
export type DecisionCase = z.infer<typeof decisionCaseSchema>;

const PLAIN_COMMAND = /^[^|&;<>$`'"]*[^|&;<>$`'"\s]\s*$/;
const command = z.union([
  z.array(z.string().min(1)).min(1),
  z.string().regex(PLAIN_COMMAND, "a command runs with no shell, so give the program and its arguments as a list"),
]);

/** `trace-agent.policy.json`. */
export const policyFileSchema = z.strictObject({
  $schema: z.string().optional(),
  schema_version: z.literal(1).optional(),
  node_components: z.array(z.string().regex(/[\p{L}\p{N}]/u, "a component needs a name")).optional(),
  allowed_tools: z.array(toolName).optional(),
  allow_node_execution: z.boolean().optional(),
  test_command: command.optional(),
  typecheck_command: command.optional(),
  lint_command: command.optional(),
  build_command: command.optional(),
  timeout_seconds: z.number().positive().max(86_400).optional(),
  max_file_bytes: z.int().positive().optional(),
});

const path = z.string().min(1);
const patterns = z.array(z.string().min(1));
/** The first and the last line, counted from 1. A negative one counts from the end. */
const lineRange = z.tuple([z.int(), z.int()]);
export type LineRange = z.infer<typeof lineRange>;

const editSchema = z.object({
  find: z.string().min(1),
  replace: z.string(),
  /** Without it, `find` must occur once. */
  all: z.boolean().optional(),
  /** `find` counts only where it is no part of a longer name. */
  whole_word: z.boolean().optional(),
});
export type Edit = z.infer<typeof editSchema>;

/** The whole text of a new file, or replacements in one that exists. */
export const fileChangeSchema = z.object({
  content: z.string().optional(),
  edits: z.array(editSchema).optional(),
  append: z.string().optional(),
});
export type FileChange = z.infer<typeof fileChangeSchema>;

const gitQuerySchema = z.object({
  show: z.enum(["status", "branches", "log", "commit", "authors"]),
  /** A hash, or HEAD with `~n`. */
  commit: z
    .string()
    .regex(/^(?:[\da-f]{4,40}|HEAD(?:[~^]\d{0,3})?)$/)
    .optional(),
  paths: patterns.optional(),
  /** Words of which a commit's message must hold the most. */
  about: patterns.optional(),
  /** Text that a commit must have added or removed. */
  touching: z.string().min(1).optional(),
  count: z.int().positive().optional(),
  oldest_first: z.boolean().optional(),
});
export type GitQuery = z.infer<typeof gitQuerySchema>;

const toolCallSchema = z.discriminatedUnion("tool", [
  /** With no path, it reads the files that the steps it needs have found. */
  z.object({
    tool: z.literal("read_file"),
    arguments: z.object({ path: path.optional(), lines: lineRange.optional() }),
  }),
  /** With `by`, each file is listed with its size, the largest first. */
  z.object({
    tool: z.literal("glob_search"),
    arguments: z.object({
      patterns: patterns.min(1),
      by: z.enum(["bytes", "lines"]).optional(),
      smallest_first: z.boolean().optional(),
    }),
  }),
  /** With `ranked`, the terms are plain words, and the files that are most about them come first. */
  z.object({
    tool: z.literal("code_search"),
    arguments: z.object({ terms: patterns.min(1), within: patterns.optional(), ranked: z.boolean().optional() }),
  }),
  z.object({ tool: z.literal("test_runner"), arguments: z.object({ check: z.enum(CHECKS), path: path.optional() }) }),
  z.object({ tool: z.literal("write_file"), arguments: fileChangeSchema.extend({ path }) }),
  z.object({ tool: z.literal("git_history"), arguments: gitQuerySchema }),
  /** `run` is a task's id or a run's. */
  z.object({ tool: z.literal("trace_eval"), arguments: z.object({ path, run: patterns.optional() }) }),
]);
export type ToolRequest = z.infer<typeof toolCallSchema>;

const actionSchema = toolCallSchema.and(
  z.object({
    id: z.string().min(1),
    needs: z.array(z.string()).optional(),
    timeout_seconds: z.number().positive().optional(),
  }),
);
export type GraphAction = z.infer<typeof actionSchema>;

export const actionGraphSchema = z.object({ steps: z.array(actionSchema).min(1).max(50) });

/** Tool calls, each with the ids of the steps that must succeed before it. */
export type ActionGraph = z.infer<typeof actionGraphSchema>;

const fallbackSchema = z.object({
  kind: z.enum(["unavailable", "empty_or_invalid", "denied", "execution_failed"]),
  evidence: z.string(),
});
export type Fallback = z.infer<typeof fallbackSchema>;

export const stepSchema = z.object({
  id: z.string(),
  tool: toolName,
  arguments: z.record(z.string(), z.json()),
  /** `failed`: a check ran and did not pass. `previewed`: a change was shown, not made. `error`: see `fallback`. */
  status: z.enum(["ok", "failed", "previewed", "skipped", "error"]),
  output: z.string(),
  /** The files that it read, found or changed. */
  paths: z.array(z.string()),
  /** Of a range that was read: the number of its first line. */
  first_line: z.int().optional(),
  command: z.array(z.string()).optional(),
  exit_code: z.int().optional(),
  fallback: fallbackSchema.optional(),
});

/** One use of a tool, and what came of it. */
export type Step = z.infer<typeof stepSchema>;

export const askResultSchema = decisionSchema.extend({
  request: z.string(),
  status: z.enum(["done", "check_failed", "needs_model", "needs_write", "fallback"]),
  answer: z.string(),
  /** Who wrote `answer`: the model, or trace-agent from its tools or its record. */
  answer_source: z.enum(["model", "tools", "record", "none"]),
  steps: z.array(stepSchema),
  fallback: fallbackSchema.nullable(),
});

/** A decision, as it stands once it was carried out, with all that was done. */
export type AskResult = z.infer<typeof askResultSchema>;

/** A line of the record from which status questions are answered. */
export const recordEntrySchema = z.object({
  schema_version: z.literal(1),
  request: z.string(),
  path: z.string(),
  status: askResultSchema.shape.status,
  changed: z.array(z.string()),
});
export type RecordEntry = z.infer<typeof recordEntrySchema>;
