import { z } from "zod";
import { toolSpecSchema } from "../../graph/registry-schema.js";
import type { JsonObject } from "../../support/json.js";

export const SPLITS = ["train", "dev", "test"] as const;
export const splitSchema = z.enum(SPLITS);
export type Split = z.infer<typeof splitSchema>;

const version = { schema_version: z.literal(1) };
const ofSimulation = { simulation_id: z.string(), task_id: z.string(), source: z.string(), split: splitSchema };
const argumentsSchema = z.record(z.string(), z.unknown()) as z.ZodType<JsonObject>;
export const toolCallSchema = z.object({ name: z.string(), arguments: argumentsSchema });

/** `tool_registry.json`. A `held_out` tool was called only in dev or test, so the graph never learns of it. */
export const registryFileSchema = z.object({
  ...version,
  tools: z.array(toolSpecSchema.extend({ held_out: z.boolean().optional() })),
});
export type RegistryFile = z.infer<typeof registryFileSchema>;

const profileSchema = z.object({
  family: z.string(),
  actions: z.enum(["no_action", "single_action", "multi_action", "unknown"]),
  grounding: z.enum(["grounding", "no_grounding", "unknown"]),
  difficulty: z.enum(["easy", "medium", "hard", "unknown"]),
});
export type Profile = z.infer<typeof profileSchema>;

/** `split_manifest.json`. */
export const splitManifestSchema = z.object({
  ...version,
  unit: z.enum(["task", "conversation"]),
  seed: z.number(),
  ratio: z.tuple([z.number(), z.number(), z.number()]),
  tasks: z.array(profileSchema.extend({ task_id: z.string(), split: splitSchema })),
  assignments: z.array(z.object(ofSimulation)),
});
export type SplitManifest = z.infer<typeof splitManifestSchema>;

const sizeSchema = z.object({ tasks: z.number(), simulations: z.number(), rows: z.number() });
export const splitSizesSchema = z.record(z.enum(["all", ...SPLITS]), sizeSchema);
export type SplitSizes = z.infer<typeof splitSizesSchema>;

/** `conversion_summary.json`. */
export const conversionSummarySchema = z.object({
  ...version,
  /** Of the conversations and their split. */
  input_digest: z.string(),
  /** Of the tools as conversion wrote them, which tells whether the user has since corrected them. */
  registry_digest: z.string(),
  synthetic: z.boolean(),
  simulations: z.number(),
  tasks: z.number(),
  rows: z.number(),
  calls: z.number(),
  parallel_rows: z.number(),
  failure_rows: z.number(),
  splits: splitSizesSchema,
});
export type ConversionSummary = z.infer<typeof conversionSummarySchema>;

/** What `eval` says of a failed run. */
export const failureSchema = z.object({
  stage: z.string().nullable(),
  error_type: z.string().nullable(),
  blame: z.string().nullable(),
  message_index: z.number().nullable(),
  faulty_call: z.string().nullable(),
  repair: z.string().nullable(),
  /** Each call that departs from the gold or from passing runs, beside the one that was wanted. */
  calls: z.array(z.object({ actual: toolCallSchema.nullable(), expected: toolCallSchema.nullable() })),
});
export type Failure = z.infer<typeof failureSchema>;

const position = { message_index: z.number().optional() };

/** A line of `splits/SPLIT_conversations.jsonl`. Rows point into these, so that no context is stored twice. */
export const storedConversationSchema = z.object({
  ...version,
  ...ofSimulation,
  synthetic: z.boolean(),
  policy: z.string().optional(),
  passed: z.boolean().nullable(),
  gold_actions: z.array(toolCallSchema).nullable(),
  failure: failureSchema.optional(),
  events: z.array(
    z.discriminatedUnion("type", [
      z.object({
        type: z.literal("message"),
        ...position,
        role: z.enum(["system", "user", "assistant"]),
        text: z.string(),
      }),
      toolCallSchema.extend({
        type: z.literal("call"),
        ...position,
        result: z.object({ text: z.string(), is_error: z.boolean(), ...position }).optional(),
      }),
    ]),
  ),
});
export type StoredConversation = z.infer<typeof storedConversationSchema>;

/** A line of `turn_supervision.jsonl` and of `splits/SPLIT_supervision.jsonl`. */
export const supervisionRowSchema = z.object({
  ...version,
  row_index: z.number(),
  ...ofSimulation,
  message_index: z.number(),
  user_message: z.string().nullable(),
  prior_tool_calls: z.array(z.string()),
  expected_calls: z.array(toolCallSchema),
});
export type SupervisionRow = z.infer<typeof supervisionRowSchema>;

const alignedActionSchema = z.object({
  /** `rejected`: the tool refused the call. `missing`: a gold action that no call answers. */
  status: z.enum(["matched", "wrong_arguments", "extra", "rejected", "missing"]),
  tool: z.string(),
  message_index: z.number().nullable(),
  actual_arguments: argumentsSchema.nullable(),
  expected_arguments: argumentsSchema.nullable(),
  missing_arguments: z.array(z.string()),
  extra_arguments: z.array(z.string()),
  different_arguments: z.array(z.string()),
  explanations: z.array(z.string()),
});
export type AlignedAction = z.infer<typeof alignedActionSchema>;

/** A line of `action_sequence.jsonl`. */
export const actionSequenceSchema = z.object({
  ...version,
  ...ofSimulation,
  passed: z.boolean().nullable(),
  first_user_message: z.string().nullable(),
  gold_actions: z.array(toolCallSchema).nullable(),
  actual_actions: z.array(toolCallSchema),
  alignment: z.array(alignedActionSchema),
});
export type ActionSequence = z.infer<typeof actionSequenceSchema>;

/** A line of `failure_rows.jsonl`. */
export const failureRowSchema = z.object({
  ...version,
  ...ofSimulation,
  passed: z.boolean().nullable(),
  ...alignedActionSchema.shape,
});
export type FailureRow = z.infer<typeof failureRowSchema>;
