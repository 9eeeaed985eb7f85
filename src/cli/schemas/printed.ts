// Schemas of what is only ever printed. `satisfies` holds each to the type that the command prints.
import { z } from "zod";
import { decisionSchema } from "../../decide/schema.js";
import { modelRoleSchema } from "../../graph/llm/schema.js";
import type { Prediction } from "../../graph/predict.js";
import { frozenGraphSchema, roleSchema } from "../../graph/schema.js";
import type { GuardDecision } from "../../guard/check.js";
import { failureSchema, storedConversationSchema, toolCallSchema } from "../../lab/convert/schema.js";
import { variantCostSchema } from "../../lab/evaluate/model-use.js";
import { evaluationSchema, rowOutcomeSchema } from "../../lab/evaluate/schema.js";
import type { Fetched } from "../../lab/fetch.js";
import type { Json } from "../../support/json.js";

const version = { schema_version: z.literal(1) };
const json: z.ZodType<Json> = z.json();
const names = z.array(z.string());
const reason = { reason: z.string() };
const call = z.object({ name: z.string(), arguments: z.record(z.string(), json) });

const modelCall = z.object({
  role: modelRoleSchema,
  status: z.enum(["answered", "unusable", "no-answer"]),
  problem: z.string().nullable(),
  usage: z
    .object({
      input_tokens: z.number(),
      output_tokens: z.number(),
      latency_ms: z.number(),
      cost_usd: z.number().nullable(),
    })
    .nullable(),
});

export const predictionSchema = z.object({
  id: json,
  ...call.shape,
  unresolved: names,
  confidence: z.number(),
  fields: z.array(z.object({ name: z.string(), value: json, source: z.string(), confidence: z.number() })),
  ready: z.boolean(),
  plan: z.discriminatedUnion("step", [
    z.object({ step: z.enum(["call", "confirm"]), call, ...reason }),
    z.object({ step: z.literal("look_up"), call, fields: names, ...reason }),
    z.object({ step: z.literal("ask"), fields: names, ...reason }),
    z.object({ step: z.literal("report"), ...reason }),
  ]),
  action: z.discriminatedUnion("type", [
    z.object({ type: z.literal("call"), call }),
    z.object({ type: z.literal("message"), text: z.string() }),
  ]),
  model_calls: z.array(modelCall).optional(),
}) satisfies z.ZodType<Prediction>;

export const guardDecisionSchema = z.object({
  id: json,
  verdict: z.enum(["allow", "ask", "block"]),
  reasons: names,
}) satisfies z.ZodType<GuardDecision>;

export const printedEvaluationSchema = evaluationSchema.extend({ model_costs: z.array(variantCostSchema).optional() });

export const labRunSchema = printedEvaluationSchema
  .omit({ per_tool: true, per_field: true, coverage: true })
  .extend(frozenGraphSchema.pick({ nodes: true, confidence: true }).shape);

export const recommendationSchema = frozenGraphSchema.omit({ models: true, guard: true, tools: true });

export const explanationSchema = rowOutcomeSchema.omit({ outcomes: true }).extend({
  variant: z.string(),
  context: storedConversationSchema.shape.events,
  nodes: z.array(z.object({ role: roleSchema, mode: z.string(), slot: z.string() })),
  slots: z.record(z.string(), json),
  expected_calls: z.array(toolCallSchema),
  outcome: rowOutcomeSchema.shape.outcomes.valueType,
  differences: names,
  failure: failureSchema.optional(),
});

export const labFetchSchema = z.object({
  ...version,
  domain_dir: z.string().nullable(),
  results: z.string(),
  files: z.array(z.object({ path: z.string(), bytes: z.number(), status: z.enum(["fetched", "kept"]) })),
}) satisfies z.ZodType<Fetched>;

export const datasetFetchSchema = z.object({ ...version, folder: z.string(), ids: names });

export const worktreesSchema = z.object({
  ...version,
  worktrees: z.array(z.object({ id: z.string(), path: z.string() })),
});

export const decidedCaseSchema = decisionSchema.extend({
  id: json,
  group: json.optional(),
  as_expected: z.boolean().optional(),
});
