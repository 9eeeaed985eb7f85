import { z } from "zod";
import { groundingModelSchema } from "./grounding/schema.js";
import { guardModelSchema } from "./guard-schema.js";
import { promptsSchema } from "./llm/schema.js";
import { toolSpecSchema } from "./registry-schema.js";
import { ROLES } from "./roles.js";
import { selectionModelSchema } from "./selection/schema.js";

export const roleSchema = z.enum(ROLES);
export const groundingModeSchema = z.enum(["deterministic", "learned"]);
export type GroundingMode = z.infer<typeof groundingModeSchema>;

/** In train, results of `source` supplied this argument of `tool`. Most useful first. */
const lookupSchema = z.object({ tool: z.string(), argument: z.string(), source: z.string() });
export type Lookup = z.infer<typeof lookupSchema>;

const modelsSchema = z.object({
  selection: selectionModelSchema,
  grounding: groundingModelSchema,
  lookups: z.array(lookupSchema),
  /** The writes that agents in train made only once the user had agreed. */
  confirmed_tools: z.array(z.string()),
});

/** Why the traces do or do not call for a role. */
export const capabilitySchema = z.object({
  role: roleSchema,
  signal: z.string(),
  value: z.number(),
  threshold: z.number(),
  /** 0 at no signal, 0.5 at the threshold, and toward 1 beyond it. */
  strength: z.number(),
  evidence: z.string(),
});
export type Capability = z.infer<typeof capabilitySchema>;

export const measureSchema = z.enum(["right_call", "right_step", "no_wrong_write", "no_repeat"]);
export type Measure = z.infer<typeof measureSchema>;

/** One role as a stub, as it is, and as an oracle, with the others left alone, on held-out folds of train. */
const ablationSchema = z.object({
  measure: measureSchema,
  turns: z.number(),
  stub: z.number(),
  real: z.number(),
  oracle: z.number(),
  /** `real` less `stub`. */
  worth: z.number(),
  /** `oracle` less `real`. */
  headroom: z.number(),
  /** What the oracle adds to `right_call`: the one scale on which roles can be ranked. */
  call_headroom: z.number(),
});
export type Ablation = z.infer<typeof ablationSchema>;

const nodeSchema = capabilitySchema.extend({
  ablation: ablationSchema.nullable(),
  /** The share of resamples of the train tasks in which its signal reaches the threshold. */
  stability: z.number().optional(),
  /** Train can't tell whether the role is needed, so it is kept. */
  doubtful: z.boolean().optional(),
});
export type RecommendedNode = z.infer<typeof nodeSchema>;

/** For each kind of the recorded agent's failures in train, the node that did best in its place, if any mended one. */
const agentTrialsSchema = z.object({
  passed_runs: z.number(),
  kinds: z.array(
    z.object({
      error_type: z.string().nullable(),
      runs: z.number(),
      best: z.object({ node: roleSchema, mended: z.number(), spoiled: z.number() }).nullable(),
    }),
  ),
});
export type AgentTrials = z.infer<typeof agentTrialsSchema>;

const crossValidationSchema = z.object({
  folds: z.number(),
  rows: z.number(),
  tool_accuracy: z.number().nullable(),
  argument_match: z.record(groundingModeSchema, z.number().nullable()),
  /** Per argument, in the default mode. `headroom` is the share of rows on which it alone was not right. */
  fields: z.array(
    z.object({
      tool: z.string(),
      argument: z.string(),
      rows: z.number(),
      wrong: z.number(),
      unresolved: z.number(),
      headroom: z.number(),
    }),
  ),
  agent_trials: agentTrialsSchema.optional(),
});
export type CrossValidation = z.infer<typeof crossValidationSchema>;

/** `recommended_graph.json`: all that prediction needs, made from the train split alone. */
export const frozenGraphSchema = z.object({
  schema_version: z.literal(1),
  /** `train_and_dev`: it has prompts that `lab optimize` selected on dev. */
  boundary: z.enum(["train_only", "train_and_dev"]),
  synthetic: z.boolean(),
  trained_on: z.object({ tasks: z.number(), simulations: z.number(), rows: z.number() }),
  confidence: z.number(),
  nodes: z.array(nodeSchema),
  edges: z.array(z.object({ from: z.enum([...ROLES, "context"]), to: roleSchema })),
  /** The roles that the graph does without. */
  omitted: z.array(nodeSchema.extend({ reason: z.string() })),
  /** The mode that did best in cross-validation. */
  grounding_mode: groundingModeSchema,
  /** Null when train has a single task. */
  cross_validation: crossValidationSchema.nullable(),
  tools: z.array(toolSpecSchema),
  models: modelsSchema,
  guard: guardModelSchema,
  /** What `lab optimize` made of the prompts of nodes that ask a model. */
  prompts: promptsSchema.optional(),
});
export type FrozenGraph = z.infer<typeof frozenGraphSchema>;

/** The part of a graph that its nodes run on. */
export type FittedGraph = Pick<FrozenGraph, "tools" | "models">;
