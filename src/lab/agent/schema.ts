import { z } from "zod";
import { roleSchema } from "../../graph/schema.js";

/** `eval`'s diagnoses of the recorded runs, by stage. A null stage is a failure that they don't explain. */
export const recordedAgentSchema = z.object({
  runs: z.number(),
  passed: z.number(),
  failed: z.number(),
  stages: z.array(
    z.object({
      stage: z.string().nullable(),
      runs: z.number(),
      tasks: z.number(),
      /** The runs that are blamed on the user, the task or the environment. */
      not_its_fault: z.number(),
      error_types: z.array(z.object({ error_type: z.string(), runs: z.number() })),
    }),
  ),
});
export type RecordedAgent = z.infer<typeof recordedAgentSchema>;

/** One stage, on dev and test. */
export const agentFailuresSchema = z.object({
  stage: roleSchema,
  /** The failed runs that went wrong at this stage. */
  runs: z.number(),
  /** Those that the frozen node would have mended in the agent's place. */
  would_have_caught: z.number(),
  /** The passed runs that it would have spoiled. */
  would_have_broken: z.number(),
  passed_runs: z.number(),
});
export type AgentFailures = z.infer<typeof agentFailuresSchema>;

/** A change to the recorded agent, from train alone. Gains are shares of the graded train runs. */
export const agentAdviceSchema = z.object({
  /** Where most of the runs went wrong. */
  stage: z.string().nullable(),
  error_type: z.string().nullable(),
  runs: z.number(),
  tasks: z.number(),
  /** What is lost, and where. */
  problem: z.string(),
  change: z.string(),
  /** What a change that mended all these runs, and spoiled none, would gain. */
  most_gain: z.number(),
  /** The frozen node that does best in the agent's place, on folds of train. `gain` is net of what it spoils. */
  node: z.object({ role: roleSchema, mended: z.number(), spoiled: z.number(), gain: z.number() }).nullable(),
  /** The gain and the cost, in words. */
  evidence: z.string(),
  /** The rows nearest to the critical messages, by `row_index`. */
  rows: z.array(z.number()),
  /** The data can't tell its gain from that of the advice before it. */
  ties_with_previous: z.boolean(),
});
export type AgentAdvice = z.infer<typeof agentAdviceSchema>;
