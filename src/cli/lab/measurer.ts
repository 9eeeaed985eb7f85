import { join } from "node:path";
import type { FrozenGraph } from "../../graph/schema.js";
import type { Dataset } from "../../lab/dataset.js";
import { evaluateGraph, type Measured } from "../../lab/evaluate/evaluate.js";
import type { VariantCost } from "../../lab/evaluate/model-use.js";
import type { Evaluation } from "../../lab/evaluate/schema.js";
import { modelRolesOf, requireModel } from "../../lab/model-variants.js";
import { type Variant, variantNamed } from "../../lab/variants.js";
import type { ModelClient } from "../../models/client.js";
import { spendingOf } from "../../models/spending-schema.js";
import { USAGE_FILE } from "../../models/types.js";
import { evaluationFiles, type OutputFile } from "../../render/lab/files.js";
import { pagePath } from "../../render/page/html.js";
import { labPageFiles } from "../../render/page/lab-page.js";
import { jsonText } from "../../support/json.js";
import { progressLine, warn } from "../output.js";
import { dryRun, noteSpending, optionalClient, type SpendingFlags } from "../spending.js";
import type { FolderFlags } from "./files.js";

export interface MeasureFlags extends FolderFlags, Omit<SpendingFlags, "format"> {
  unit?: Evaluation["unit"];
  limit?: number;
  swap?: string[];
  graph?: string;
}

interface Measurement extends Measured {
  files: OutputFile[];
  /** What `--format json` prints beside the evaluation. */
  printedCosts: { model_costs?: VariantCost[] };
}

/** Checks the flags at once, and measures later. A dry run prints its estimate, and gives no measurement. */
export function measurerFor(
  flags: MeasureFlags,
): (graph: FrozenGraph, dataset: Dataset) => Promise<Measurement | undefined> {
  const { unit, limit, reportsDir } = flags;
  const variants = flags.swap?.map(variantNamed) ?? [];
  const client = optionalClient(flags);
  requireModel(variants, client);
  pagePath(reportsDir);
  return async (graph, dataset) => {
    const onProgress = client && progressLine("rows");
    const evaluate = (model?: ModelClient): Promise<Measured> =>
      evaluateGraph(graph, dataset, { unit, limit, variants, model, onProgress });
    if (flags.dryRun) {
      await dryRun(flags, evaluate);
      warnOfChains(variants);
      return undefined;
    }
    const measured = await evaluate(client);
    const files = [
      ...evaluationFiles(measured, reportsDir),
      ...(await labPageFiles(graph, dataset, measured, { reportsDir, outDir: flags.outDir, graphPath: flags.graph })),
    ];
    if (!client) return { ...measured, files, printedCosts: {} };
    noteSpending(client);
    files.push([join(reportsDir, USAGE_FILE), jsonText({ ...spendingOf(client), variants: measured.costs })]);
    return { ...measured, files, printedCosts: { model_costs: measured.costs } };
  };
}

export function warnOfChains(variants: readonly Variant[]): void {
  for (const { name } of variants.filter((variant) => modelRolesOf(variant).length > 1)) {
    warn(`in ${name}, some calls depend on earlier answers, and the estimate leaves those out`);
  }
}
