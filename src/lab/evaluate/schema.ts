import { z } from "zod";
import { agentAdviceSchema, agentFailuresSchema, recordedAgentSchema } from "../agent/schema.js";
import { SPLITS, splitSchema, splitSizesSchema, toolCallSchema } from "../convert/schema.js";

export const METRICS = [
  "tool_accuracy",
  "argument_match",
  "wrong_resolution",
  "completion_rate",
  "e2e_success",
] as const;
export type Metric = (typeof METRICS)[number];
export const SCOPES = ["all", ...SPLITS] as const;
export type Scope = (typeof SCOPES)[number];

const metricSchema = z.enum(METRICS);
const rate = z.number().nullable();
const metrics = {
  tool_accuracy: rate,
  argument_match: rate,
  wrong_resolution: rate,
  completion_rate: rate,
  e2e_success: rate,
};
const slice = { variant: z.string(), split: z.enum(SCOPES) };

/** What a variant asked of the model. A row with a failed call stays in every figure, and counts as wrong. */
const modelUseSchema = z.object({
  calls: z.number(),
  input_tokens: z.number(),
  output_tokens: z.number(),
  /** Rows with an answer that was malformed, cut off or against the tool's schema. */
  unusable_rows: z.number(),
  /** Rows with a call that got no answer. */
  no_answer_rows: z.number(),
  /** For `recommended_cascade`: the share of `recommended_llm`'s calls that it did without. */
  calls_saved: rate,
});
export type ModelUse = z.infer<typeof modelUseSchema>;

const proofEntrySchema = z.object({
  ...slice,
  rows: z.number(),
  /** The rows with compared arguments, over which `argument_match` and `wrong_resolution` are taken. */
  argument_rows: z.number(),
  ...metrics,
  /** 95%, clustered by task. */
  intervals: z.record(metricSchema, z.tuple([z.number(), z.number()]).nullable()),
  model_use: modelUseSchema.optional(),
  /** On the rows whose right call is known: how often the predicted call is the agent's, and how often the right one. */
  agreement: z
    .object({ rows: z.number(), with_agent: rate, with_right_call: rate, agent_with_right_call: rate })
    .optional(),
});
export type ProofEntry = z.infer<typeof proofEntrySchema>;

const fieldResultSchema = z.object({
  tool: z.string(),
  argument: z.string(),
  rows: z.number(),
  accuracy: z.number(),
  wrong: z.number(),
  unresolved: z.number(),
  /** The rows on which every other argument was right. */
  only_fault: z.number(),
});
export type FieldResult = z.infer<typeof fieldResultSchema>;

/** Of the calls whose every argument has at least this confidence: how many there are, and how many are right. */
const coveragePointSchema = z.object({ min_confidence: z.number(), coverage: rate, accuracy: rate });
export type CoveragePoint = z.infer<typeof coveragePointSchema>;

const adviceSchema = z.object({
  kind: z.enum(["stage", "field"]),
  target: z.string(),
  headroom: z.number(),
  text: z.string(),
});
export type Advice = z.infer<typeof adviceSchema>;

/** `turn_evaluation.json` and `action_sequence_evaluation.json`. */
export const evaluationSchema = z.object({
  schema_version: z.literal(1),
  unit: z.enum(["turn", "action-sequence"]),
  synthetic: z.boolean(),
  /** With a limit, only the first rows of each split were evaluated: a smoke test, and no ground for a claim. */
  smoke_test: z.boolean(),
  limit: z.number().nullable(),
  /** The variant that `lab predict` runs. */
  default_variant: z.string(),
  /** The model that was asked, and the roles whose prompts were selected on dev. */
  model: z.object({ name: z.string(), tuned_roles: z.array(z.string()) }).optional(),
  splits: splitSizesSchema,
  proof: z.array(proofEntrySchema),
  /** By the first call's tool. This and the next two cover the variants that have no stub and no oracle. */
  per_tool: z.array(z.object({ ...slice, tool: z.string(), rows: z.number(), ...metrics })),
  per_field: z.array(z.object({ ...slice, ...fieldResultSchema.shape })),
  coverage: z.array(z.object({ ...slice, ...coveragePointSchema.shape })),
  /** How to improve the graph itself. */
  advice: z.array(adviceSchema),
  /** What the split keeps together. Without task ids, a "task" anywhere else in this file is a conversation. */
  split_unit: z.enum(["task", "conversation"]).optional(),
  agent: recordedAgentSchema.optional(),
  /** Empty in a smoke test, and for action sequences. */
  agent_failures: z.array(agentFailuresSchema).optional(),
  agent_advice: z.array(agentAdviceSchema).optional(),
});
export type Evaluation = z.infer<typeof evaluationSchema>;

const outcomeSchema = z.object({
  /** What the graph put forward from the context alone. */
  predicted: toolCallSchema,
  /** What it put forward when it was given the first call's tool. */
  grounded: toolCallSchema,
  /** That of the least sure grounded argument; null when one is unresolved. */
  confidence: rate,
  fields: z.array(z.object({ argument: z.string(), status: z.enum(["right", "wrong", "unresolved"]) })),
  /** Null where a metric does not apply. */
  metrics: z.record(metricSchema, z.boolean().nullable()),
  /** The model calls for this row that failed. */
  failures: z.array(z.object({ role: z.string(), status: z.string(), problem: z.string().nullable() })).optional(),
});
export type Outcome = z.infer<typeof outcomeSchema>;

/** A line of `turn_outcomes.jsonl` and `action_sequence_outcomes.jsonl`. */
export const rowOutcomeSchema = z.object({
  schema_version: z.literal(1),
  row_index: z.number(),
  simulation_id: z.string(),
  task_id: z.string(),
  source: z.string(),
  split: splitSchema,
  message_index: z.number(),
  expected_calls: z.array(toolCallSchema),
  /** What should have been called, where gold or a grade shows it. */
  right_calls: z.array(toolCallSchema).optional(),
  /** By variant. */
  outcomes: z.record(z.string(), outcomeSchema),
});
export type RowOutcome = z.infer<typeof rowOutcomeSchema>;
