import { join } from "node:path";
import type { FrozenGraph } from "../../graph/schema.js";
import { actionSequences, conversionSummary, failureRows, supervisionRows } from "../../lab/convert/records.js";
import { SPLITS } from "../../lab/convert/schema.js";
import { storeConversation } from "../../lab/convert/stored.js";
import { type Dataset, type TrainSet, trainDigest } from "../../lab/dataset.js";
import type { Measured } from "../../lab/evaluate/evaluate.js";
import type { DatasetReport } from "../../lab/report/schema.js";
import type { GraphOrigin } from "../../lab/schema.js";
import {
  besideGraph,
  conversationsPath,
  MANIFEST_FILE,
  REGISTRY_FILE,
  REPORT_FILE,
  SUMMARY_FILE,
} from "../../lab/store.js";
import { unique } from "../../support/collections.js";
import type { FileContent } from "../../support/files.js";
import { jsonLinesText, jsonText } from "../../support/json.js";
import { maskSecretsIn } from "../../support/secrets.js";
import { reportMarkdown, splitMarkdown } from "./dataset.js";
import { graphMarkdown } from "./graph.js";
import { proofMarkdown } from "./proof.js";

export type OutputFile = readonly [path: string, content: FileContent];

/** As bytes, since these files can outgrow the longest string. */
function jsonLines(values: readonly unknown[]): Buffer {
  return Buffer.concat(values.map((value) => Buffer.from(jsonLinesText([value]))));
}

export function datasetFiles(dataset: Dataset, outDir: string): OutputFile[] {
  const rows = supervisionRows(dataset);
  const splitFiles = SPLITS.flatMap((split): OutputFile[] => {
    const members = dataset.conversations.filter((conversation) => conversation.split === split);
    return [
      [join(outDir, "splits", `${split}_simulation_ids.json`), jsonText(members.map(({ id }) => id))],
      [join(outDir, "splits", `${split}_supervision.jsonl`), jsonLines(rows.filter((row) => row.split === split))],
      [conversationsPath(outDir, split), jsonLines(members.map(storeConversation))],
    ];
  });
  return [
    [join(outDir, REGISTRY_FILE), jsonText(dataset.registry)],
    [join(outDir, "action_sequence.jsonl"), jsonLines(actionSequences(dataset))],
    [join(outDir, "turn_supervision.jsonl"), jsonLines(rows)],
    [join(outDir, "failure_rows.jsonl"), jsonLines(failureRows(dataset))],
    [join(outDir, MANIFEST_FILE), jsonText(dataset.manifest)],
    ...splitFiles,
    [join(outDir, SUMMARY_FILE), jsonText(conversionSummary(dataset))],
  ];
}

export function reportFiles(report: DatasetReport, dataset: Dataset, reportsDir: string): OutputFile[] {
  return [
    [join(reportsDir, REPORT_FILE), jsonText(report)],
    [join(reportsDir, "cognitive_dataset_report.md"), reportMarkdown(report)],
    [join(reportsDir, "split_report.md"), splitMarkdown(dataset)],
  ];
}

export function graphFiles(graph: FrozenGraph, train: TrainSet, path: string): OutputFile[] {
  const origin: GraphOrigin = {
    schema_version: 1,
    train_digest: trainDigest(train),
    train_tasks: unique(train.conversations.map(({ taskId }) => taskId)),
  };
  return [
    [path, jsonText(graph)],
    [besideGraph(path, ".origin.json"), jsonText(origin)],
    [besideGraph(path, ".md"), graphMarkdown(graph)],
  ];
}

export function evaluationFiles({ evaluation, rows }: Measured, reportsDir: string): OutputFile[] {
  const isTurn = evaluation.unit === "turn";
  const unit = isTurn ? "turn" : "action_sequence";
  return [
    [join(reportsDir, `${unit}_evaluation.json`), jsonText(evaluation)],
    [join(reportsDir, `${unit}_outcomes.jsonl`), jsonLines(rows.map((row) => maskSecretsIn(row)))],
    [join(reportsDir, isTurn ? "proof_table.md" : "action_sequence_proof_table.md"), proofMarkdown(evaluation)],
  ];
}
