import { join } from "node:path";
import { explainRow } from "../../lab/evaluate/explain.js";
import { withModel } from "../../lab/model-variants.js";
import { loadGraphFor } from "../../lab/saved-graph.js";
import { GRAPH_FILE, readDataset } from "../../lab/store.js";
import { variantNamed } from "../../lab/variants.js";
import { asText } from "../../render/blocks.js";
import { explanationText } from "../../render/lab/explain.js";
import { proofBlocks } from "../../render/lab/proof.js";
import { maskSecretsIn } from "../../support/secrets.js";
import { print, printJson, warn } from "../output.js";
import { noteSpending, optionalClient } from "../spending.js";
import { writeOutputs } from "./files.js";
import { type MeasureFlags, measurerFor } from "./measurer.js";

export async function evaluateCommand(flags: MeasureFlags): Promise<void> {
  const { graph: path = join(flags.reportsDir, GRAPH_FILE) } = flags;
  const measure = measurerFor(flags);
  const dataset = readDataset(flags.outDir);
  const measured = await measure(loadGraphFor(dataset, path, { onWarning: warn }), dataset);
  if (!measured) return;
  writeOutputs(measured.files, [path]);
  if (flags.format === "json") printJson({ ...measured.evaluation, ...measured.printedCosts });
  else print(asText([...proofBlocks(measured.evaluation, measured.costs), `Written to ${flags.reportsDir}`]));
}

export async function explainCommand(flags: MeasureFlags & { rowIndex: number; graphFile?: string }): Promise<void> {
  const dataset = readDataset(flags.outDir);
  const graph = loadGraphFor(dataset, flags.graphFile ?? join(flags.reportsDir, GRAPH_FILE), { onWarning: warn });
  const model = optionalClient(flags);
  const named = variantNamed(flags.graph ?? `recommended_${model ? "llm" : graph.grounding_mode}`);
  const [variant = named] = withModel([named], graph, model);
  const explanation = maskSecretsIn(await explainRow(graph, dataset, flags.rowIndex, variant, flags.unit));
  if (model) noteSpending(model);
  if (flags.format === "json") printJson(explanation);
  else print(explanationText(explanation));
}
