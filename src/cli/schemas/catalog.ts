import { z } from "zod";
import * as cases from "../../cases/schema.js";
import { askResultSchema, decisionSchema, policyFileSchema, recordEntrySchema } from "../../decide/schema.js";
import { calibrationSchema } from "../../diagnose/calibrate/schema.js";
import { comparisonSchema } from "../../diagnose/compare/schema.js";
import { evalConfigSchema } from "../../diagnose/config-schema.js";
import { riskModelSchema } from "../../diagnose/risk/schema.js";
import * as diagnosis from "../../diagnose/schema.js";
import { evalReportSchema } from "../../diagnose/summary-schema.js";
import { wasteReportSchema } from "../../diagnose/waste/schema.js";
import { atifTrajectorySchema } from "../../formats/atif/schema.js";
import { sidecarSchema } from "../../formats/sidecar-schema.js";
import { frozenGraphSchema } from "../../graph/schema.js";
import { lcbProblemSchema } from "../../harness/lcb/schema.js";
import { batchReportSchema, importReportSchema, runReportSchema } from "../../harness/schema.js";
import { swePredictionSchema, sweTaskSchema } from "../../harness/swe/schema.js";
import { exportReportSchema } from "../../jobs/export-schema.js";
import * as converted from "../../lab/convert/schema.js";
import { labUsageSchema } from "../../lab/evaluate/model-use.js";
import { rowOutcomeSchema } from "../../lab/evaluate/schema.js";
import { optimizationSchema } from "../../lab/optimize/schema.js";
import { replayReportSchema } from "../../lab/replay/schema.js";
import { datasetReportSchema } from "../../lab/report/schema.js";
import { graphOriginSchema, simulationIdsSchema } from "../../lab/schema.js";
import { simulationSummarySchema } from "../../lab/simulate/schema.js";
import { cacheEntrySchema } from "../../models/cache.js";
import { dryRunSchema } from "../../models/spending-schema.js";
import * as printed from "./printed.js";

interface Document {
  schema: z.ZodType;
  /** The files that hold it. In a `.jsonl` file, each line does. */
  files?: string[];
  /** The commands that print it. */
  printedBy?: string[];
}

const evaluated = evalReportSchema.omit({ schema_version: true }).partial().shape;

/** Every JSON document of the product's own, by the name of its JSON Schema. */
export const DOCUMENTS: Record<string, Document> = {
  "eval-report": { schema: evalReportSchema, files: ["batch_summary.json"], printedBy: ["eval"] },
  "eval-result": { schema: diagnosis.evalResultSchema, files: ["eval_result.json"] },
  diagnosis: { schema: diagnosis.diagnosisFileSchema, files: ["diagnosis.json"] },
  "normalized-steps": { schema: diagnosis.normalizedStepsSchema, files: ["normalized_steps.json"] },
  config: { schema: evalConfigSchema, files: ["trace-agent.config.json"] },
  sidecar: { schema: sidecarSchema, files: ["*.sidecar.json"] },
  comparison: { schema: comparisonSchema, files: ["comparison.json"], printedBy: ["compare"] },
  waste: { schema: wasteReportSchema, files: ["waste.json"], printedBy: ["waste"] },
  calibration: { schema: calibrationSchema, files: ["calibration.json"], printedBy: ["calibrate"] },
  "risk-model": { schema: riskModelSchema },
  "export-report": { schema: exportReportSchema, printedBy: ["export"] },
  atif: { schema: atifTrajectorySchema, files: ["*.atif.json"] },

  case: { schema: cases.testCaseSchema, files: ["*.case.json"] },
  "made-cases": { schema: cases.madeCasesSchema, printedBy: ["cases make"] },
  "case-report": { schema: cases.caseReportSchema, files: ["case_results.json"], printedBy: ["cases run"] },
  "case-run": { schema: cases.caseRunSchema, files: ["case_runs.jsonl"] },

  "tool-registry": { schema: converted.registryFileSchema, files: ["tool_registry*.json"] },
  "split-manifest": { schema: converted.splitManifestSchema, files: ["split_manifest.json"] },
  "conversion-summary": {
    schema: converted.conversionSummarySchema,
    files: ["conversion_summary.json"],
    printedBy: ["lab convert"],
  },
  conversation: { schema: converted.storedConversationSchema, files: ["*_conversations.jsonl"] },
  "supervision-row": { schema: converted.supervisionRowSchema, files: ["*_supervision.jsonl"] },
  "action-sequence": { schema: converted.actionSequenceSchema, files: ["action_sequence.jsonl"] },
  "failure-row": { schema: converted.failureRowSchema, files: ["failure_rows.jsonl"] },
  "simulation-ids": { schema: simulationIdsSchema, files: ["*_simulation_ids.json"] },
  "dataset-report": {
    schema: datasetReportSchema,
    files: ["cognitive_dataset_report.json"],
    printedBy: ["lab report"],
  },
  graph: { schema: frozenGraphSchema, files: ["*_graph.json"] },
  "graph-origin": { schema: graphOriginSchema, files: ["*.origin.json"] },
  recommendation: { schema: printed.recommendationSchema, printedBy: ["lab recommend"] },
  "lab-run": { schema: printed.labRunSchema, printedBy: ["lab run"] },
  "lab-evaluation": {
    schema: printed.printedEvaluationSchema,
    files: ["*_evaluation.json"],
    printedBy: ["lab evaluate"],
  },
  "row-outcome": { schema: rowOutcomeSchema, files: ["*_outcomes.jsonl"] },
  explanation: { schema: printed.explanationSchema, printedBy: ["lab explain"] },
  prediction: { schema: printed.predictionSchema, printedBy: ["lab predict"] },
  "guard-decision": { schema: printed.guardDecisionSchema, printedBy: ["lab check"] },
  optimization: { schema: optimizationSchema, files: ["*.optimization.json"], printedBy: ["lab optimize"] },
  "lab-fetch": { schema: printed.labFetchSchema, printedBy: ["lab fetch"] },
  replay: { schema: replayReportSchema, printedBy: ["lab replay"] },
  "simulation-summary": {
    schema: simulationSummarySchema,
    files: ["simulation_summary.json"],
    printedBy: ["lab simulate"],
  },

  "model-usage": {
    schema: labUsageSchema.partial({ variants: true }),
    files: ["*model_usage.json"],
  },
  "model-cache-entry": { schema: cacheEntrySchema },
  "dry-run": { schema: dryRunSchema, printedBy: ["--dry-run"] },

  decision: { schema: decisionSchema, printedBy: ["decide"] },
  "decided-case": { schema: printed.decidedCaseSchema, printedBy: ["decide --input"] },
  "ask-result": { schema: askResultSchema, printedBy: ["ask"] },
  "ask-record": { schema: recordEntrySchema },
  policy: { schema: policyFileSchema, files: ["trace-agent.policy.json"] },

  "run-report": { schema: runReportSchema.extend(evaluated), printedBy: ["run"] },
  "benchmark-report": { schema: batchReportSchema.extend(evaluated), printedBy: ["lcb run", "swe run"] },
  "dataset-fetch": { schema: printed.datasetFetchSchema, printedBy: ["lcb fetch", "swe fetch"] },
  "lcb-problem": { schema: lcbProblemSchema },
  "swe-task": { schema: sweTaskSchema },
  "swe-worktrees": { schema: printed.worktreesSchema, printedBy: ["swe prepare"] },
  "swe-prediction": { schema: swePredictionSchema, files: ["predictions.jsonl"] },
  "swe-import": { schema: importReportSchema, printedBy: ["swe import"] },
};

/** A document's JSON Schema. It allows further fields, as later releases may add some. */
export function jsonSchemaOf(name: string, { schema, files = [], printedBy = [] }: Document): object {
  const places = [...files.map((file) => `in ${file}`), ...printedBy.map((command) => `printed by \`${command}\``)];
  const description = places.length > 0 ? { description: `Found ${places.join(", and ")}.` } : {};
  return { title: `trace-agent ${name}`, ...description, ...z.toJSONSchema(schema, { io: "input" }) };
}
