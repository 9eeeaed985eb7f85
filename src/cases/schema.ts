import { z } from "zod";
import type { OpenAiMessage } from "../formats/chat/write.js";
import { blameSchema, levelSchema } from "../rules/finding-schema.js";
import type { JsonObject } from "../support/json.js";
import { callSchema } from "../trace/step-schema.js";

const jsonObject = callSchema.shape.arguments as z.ZodType<JsonObject>;

const callPatternSchema = z.strictObject({
  call: z.string().describe("The tool."),
  arguments: jsonObject.optional().describe("Lists are compared without order. Left out, any arguments will do."),
  ignore: z.array(z.string()).optional().describe("Arguments that may have any value, such as free text."),
  paired: z.array(z.array(z.string())).optional().describe("Lists whose elements belong together by position."),
});
export type CallPattern = z.infer<typeof callPatternSchema>;

const expectationSchema = z.union([
  callPatternSchema,
  z.strictObject({ says: z.string().min(1).describe("Text in a message to the user. Case and commas don't count.") }),
]);
export type Expectation = z.infer<typeof expectationSchema>;

const messageSchema = z.looseObject({
  role: z.enum(["system", "user", "assistant", "tool"]),
  content: z.string().nullable(),
}) as z.ZodType<OpenAiMessage>;

/** `NAME.case.json`. */
export const testCaseSchema = z.object({
  schema_version: z.literal(1),
  name: z.string().min(1),
  /** The recorded run, and what `eval` said of it. Nothing here decides the outcome. */
  from: z
    .object({
      file: z.string(),
      id: z.string(),
      task_id: z.string().nullable(),
      passed: z.boolean(),
      synthetic: z.boolean().optional(),
      error_type: z.string().nullish(),
      blame: blameSchema.nullish(),
      confidence: levelSchema.optional(),
      explanation: z.string().nullish(),
    })
    .optional(),
  /** The case passes as soon as all of these have happened. With none, it passes when the replies run out. */
  must: z.array(expectationSchema),
  /** Any of these fails it, until then. */
  must_not: z.array(expectationSchema),
  /** Where given, a call of one of `tools` fails the case, unless it is in `must` or `allowed`, or its mock is an error. */
  other_writes: z.object({ tools: z.array(z.string()), allowed: z.array(callPatternSchema) }).optional(),
  messages: z.array(messageSchema).min(1),
  /** What the user says, in order, each time that the agent only speaks. */
  replies: z.array(z.string()),
  mocks: z.array(callSchema.extend({ arguments: jsonObject, result: z.string(), is_error: z.boolean().optional() })),
  /** The answer to a call that no mock fits. */
  unrecorded_result: z.string(),
  tools: z.array(jsonObject),
});
export type TestCase = z.infer<typeof testCaseSchema>;

/** What `cases make` prints. */
export const madeCasesSchema = z.object({
  schema_version: z.literal(1),
  /** `kept`: the file was there already. `checks_little`: an agent that does nothing passes it. */
  cases: z.array(z.object({ case: z.string(), path: z.string(), kept: z.boolean(), checks_little: z.boolean() })),
  skipped: z.array(z.object({ source_path: z.string(), id: z.string(), reason: z.string() })),
});
export type MadeCases = z.infer<typeof madeCasesSchema>;

const trialSchema = z.object({ passed: z.boolean(), reason: z.string() });

/** What `cases run` prints, and `case_results.json`. */
export const caseReportSchema = z.object({
  schema_version: z.literal(1),
  summary: z.object({ cases: z.number(), passed: z.number(), failed: z.number(), trials: z.number() }),
  /** A case has passed when all its trials have. `reason` is that of the first trial that failed, else of the first. */
  results: z.array(trialSchema.extend({ case: z.string(), checks_little: z.boolean(), trials: z.array(trialSchema) })),
});
export type CaseReport = z.infer<typeof caseReportSchema>;

/** A line of `case_runs.jsonl`: one trial as a chat log, which `compare` and `eval` read. */
export const caseRunSchema = z.object({
  schema_version: z.literal(1),
  id: z.string(),
  task_id: z.string(),
  trial: z.number(),
  reward: z.number(),
  reason: z.string(),
  expected_calls: z.array(callSchema.extend({ arguments: jsonObject })).optional(),
  messages: z.array(messageSchema),
});
export type CaseRun = z.infer<typeof caseRunSchema>;
