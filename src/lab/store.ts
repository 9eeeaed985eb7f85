import { existsSync } from "node:fs";
import { join } from "node:path";
import type { z } from "zod";
import { readJson, readJsonLines } from "../formats/input/text.js";
import { TraceAgentError } from "../support/errors.js";
import { compareText } from "../support/text.js";
import { validated } from "../support/validate.js";
import type { Trace } from "../trace/trace.js";
import { diagnoseFailures } from "./agent/failure.js";
import {
  type ConversionSummary,
  conversionSummarySchema,
  type RegistryFile,
  registryFileSchema,
  SPLITS,
  type Split,
  splitManifestSchema,
  storedConversationSchema,
} from "./convert/schema.js";
import { restoreConversation } from "./convert/stored.js";
import { asTrace, type Conversation, type Dataset, digestOf, type TrainSet, trainSetOf } from "./dataset.js";
import { type DatasetReport, datasetReportSchema } from "./report/schema.js";
import { type GraphOrigin, graphOriginSchema } from "./schema.js";

export const REGISTRY_FILE = "tool_registry.json";
export const MANIFEST_FILE = "split_manifest.json";
export const SUMMARY_FILE = "conversion_summary.json";
export const REPORT_FILE = "cognitive_dataset_report.json";
export const GRAPH_FILE = "recommended_graph.json";

const CONVERT = "Run `lab convert` first, or check --out-dir.";

export function conversationsPath(outDir: string, split: Split): string {
  return join(outDir, "splits", `${split}_conversations.jsonl`);
}

/** A file that goes with a graph, such as `recommended_graph.md`. */
export function besideGraph(graphPath: string, ending: string): string {
  return graphPath.replace(/\.json$/, "") + ending;
}

export function requireArtifact(path: string, remedy: string): string {
  if (!existsSync(path)) throw new TraceAgentError("no such file", { path, remedy });
  return path;
}

function readArtifact<Value>(schema: z.ZodType<Value>, path: string, what: string, remedy: string): Value {
  return validated(schema, readJson(requireArtifact(path, remedy)), what, { path, remedy });
}

export function readRegistry(outDir: string): RegistryFile {
  const path = requireArtifact(join(outDir, REGISTRY_FILE), CONVERT);
  return readArtifact(registryFileSchema, path, "tool registry", "Mend it, or run `lab convert` again.");
}

export function readSummary(outDir: string): ConversionSummary {
  return readArtifact(conversionSummarySchema, join(outDir, SUMMARY_FILE), "conversion summary", CONVERT);
}

export function readReport(path: string): DatasetReport {
  return readArtifact(datasetReportSchema, path, "dataset report", "Run `lab report` first, or check the path.");
}

export function readOrigin(graphPath: string): GraphOrigin | undefined {
  const path = besideGraph(graphPath, ".origin.json");
  return existsSync(path)
    ? readArtifact(graphOriginSchema, path, "graph origin", "Run `lab recommend` again.")
    : undefined;
}

function readConversations(outDir: string, split: Split): Conversation[] {
  const path = requireArtifact(conversationsPath(outDir, split), CONVERT);
  const conversations = Array.from(readJsonLines(path), ({ value, line }) =>
    restoreConversation(
      validated(storedConversationSchema, value, "conversation", { path, place: `line ${line}`, remedy: CONVERT }),
    ),
  );
  if (conversations.every(({ passed, failure }) => passed !== false || failure)) return conversations;
  // An earlier release stored no diagnoses.
  const traces = conversations.map(asTrace);
  const failures = diagnoseFailures(traces, []);
  return conversations.map((conversation, at) => ({ ...conversation, failure: failures.get(traces[at] as Trace) }));
}

/** Opens no file of dev or test. */
export function readTrainSet(outDir: string): TrainSet {
  const train = trainSetOf({ registry: readRegistry(outDir), conversations: readConversations(outDir, "train") });
  if (train.rows.length > 0) return train;
  throw new TraceAgentError("it holds no tool call", { path: conversationsPath(outDir, "train"), remedy: CONVERT });
}

/** Reads what `lab convert` wrote, with the user's corrections to the tool registry. */
export function readDataset(outDir: string): Dataset {
  const summary = readSummary(outDir);
  const manifest = readArtifact(splitManifestSchema, join(outDir, MANIFEST_FILE), "split manifest", CONVERT);
  const conversations = SPLITS.flatMap((split) => readConversations(outDir, split));
  conversations.sort((a, b) => compareText(a.taskId, b.taskId));
  if (digestOf(conversations) !== summary.input_digest) {
    const problem = `its conversations are not those that ${SUMMARY_FILE} describes`;
    throw new TraceAgentError(problem, { path: join(outDir, "splits"), remedy: "Run `lab convert` again." });
  }
  return { conversations, manifest, registry: readRegistry(outDir) };
}
