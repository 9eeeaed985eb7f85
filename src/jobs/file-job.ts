import { z } from "zod";
import { batchEvidenceSchema } from "../diagnose/batch/evidence.js";
import { evalConfigSchema } from "../diagnose/config-schema.js";
import { riskModelSchema } from "../diagnose/risk/schema.js";
import { gradeLinkSchema } from "../formats/grades/link.js";

/** How every file of a batch is evaluated. Plain data, so that it can be handed to a worker. */
const evalSettingsSchema = z.object({
  /** Where the report files go. Without it, none is written. */
  outputDir: z.string().optional(),
  /** What the agent was asked, for a trace that doesn't record it. */
  task: z.string().optional(),
  /** The workspace's final unified diff. */
  finalDiff: z.string().optional(),
  config: evalConfigSchema.optional(),
  /** A folder with a domain's `db.json`. Diagnoses of that domain's runs are then tested by replay. */
  domainDir: z.string().optional(),
  /** A model from `calibrate --fit`, to score coding runs in place of the shipped one. */
  riskModel: riskModelSchema.optional(),
  /** Takes a run with no end, in a file that changed in the last half hour, as still going on. */
  inProgress: z.boolean().optional(),
  /** Leaves keys and tokens unmasked. */
  showSecrets: z.boolean().optional(),
});

export const fileJobSchema = z.object({
  file: z.object({ path: z.string().min(1), named: z.boolean(), grades: z.array(gradeLinkSchema).optional() }),
  /** The folder, within the output folder, that is this file's alone. */
  folder: z.string().min(1),
  /** Whether it is the only input, so that a lone trace's files go straight into the output folder. */
  alone: z.boolean(),
  settings: evalSettingsSchema,
  /** `diff`: the file is a diff, to be judged alone. `waste`: gather where the runs lost steps. */
  purpose: z.enum(["diff", "waste"]).optional(),
  /** The result cache's folder, where the outcome is to be kept. */
  cache: z.string().optional(),
  /** Set when other threads take the file's other traces. */
  share: z.object({ index: z.int(), of: z.int() }).optional(),
  /** On a second pass: the only traces to evaluate, by their position in the file, with what the batch says of each. */
  revisit: z
    .array(z.object({ position: z.int(), reportDir: z.string().nullable(), others: batchEvidenceSchema }))
    .optional(),
});

export type EvalSettings = z.infer<typeof evalSettingsSchema>;
export type FileJob = z.infer<typeof fileJobSchema>;
