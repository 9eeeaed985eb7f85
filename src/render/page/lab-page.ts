import { join, relative, sep } from "node:path";
import { ROLES, SLOT_OF } from "../../graph/roles.js";
import type { FrozenGraph } from "../../graph/schema.js";
import type { Slots } from "../../graph/slots.js";
import { benchFor, type RunVariant, release, subjectOf } from "../../lab/bench.js";
import { type Dataset, trainSetOf } from "../../lab/dataset.js";
import type { Measured } from "../../lab/evaluate/evaluate.js";
import { type Rank, toolRank, valueRanks } from "../../lab/evaluate/ranks.js";
import type { Outcome, RowOutcome } from "../../lab/evaluate/schema.js";
import { type Case, casesOf } from "../../lab/evaluate/units.js";
import { heatmapsOf } from "../../lab/report/heatmaps.js";
import type { Turn } from "../../lab/rows.js";
import { VARIANTS } from "../../lab/variants.js";
import { groupBy, unique } from "../../support/collections.js";
import { maskSecretsIn } from "../../support/secrets.js";
import { slotLines } from "../lab/explain.js";
import type { OutputFile } from "../lab/files.js";
import { caveats, headlineSplit, MEANING } from "../lab/proof.js";
import { DATA_FOLDER } from "./data.js";
import { dataScript, pageHtml, pagePath } from "./html.js";
import type { LabData, LabPart, LabRow, Miss, RowDetail, RowPassage } from "./lab-data.js";

const CONVERSATIONS_PER_PART = 40;

/** The lab's page, and the scripts that explain its rows. The stress test on action sequences has none. */
export async function labPageFiles(
  graph: FrozenGraph,
  dataset: Dataset,
  { evaluation, rows }: Measured,
  { reportsDir, outDir, graphPath }: { reportsDir: string; outDir: string; graphPath?: string },
): Promise<OutputFile[]> {
  if (evaluation.unit !== "turn") return [];
  const variants = unique(evaluation.per_tool.map(({ variant }) => variant));
  const subject = subjectOf(graph, dataset.registry);
  const cases = casesOf(dataset, evaluation.unit);
  const caseOf = ({ row_index }: RowOutcome): Case => cases[row_index] as Case;
  const conversations = [...groupBy(rows, (row) => caseOf(row).conversation).values()];

  const files: OutputFile[] = [];
  const lines: LabRow[] = [];
  while (conversations.length > 0) {
    const script = `${DATA_FOLDER}/rows-${files.length}.js`;
    const part: LabPart = { conversations: [], rows: {} };
    for (const [conversation, own] of conversations.splice(0, CONVERSATIONS_PER_PART).entries()) {
      for (const scored of own) {
        const { row } = caseOf(scored);
        const { row_index, simulation_id, source, message_index, expected_calls, right_calls } = scored;
        const run = benchFor(subject, row);
        const passages = await passagesOf(scored, variants, run, (name) => ranksOf(graph, row, name, scored));
        release(row);
        const place = { conversation, seen: row.context.length };
        // A row's context holds that of each row before it.
        part.conversations[conversation] = row.context;
        part.rows[row_index] = {
          simulation_id,
          source,
          message_index,
          expected_calls,
          right_calls,
          ...place,
          passages,
        };
        lines.push(lineOf(scored, variants, script));
      }
    }
    files.push([join(reportsDir, script), Buffer.from(dataScript(maskSecretsIn(part)))]);
  }

  const { nodes, edges, omitted, confidence } = graph;
  const fromReports = (path: string): string => relative(reportsDir, path).split(sep).join("/");
  const data: LabData = {
    view: "lab",
    sources: unique(dataset.conversations.map(({ source }) => source)),
    graph: { nodes, edges, omitted, confidence },
    folds: graph.cross_validation?.folds ?? null,
    evaluation,
    heldOutFields: graph.cross_validation?.fields ?? [],
    paths: { outDir: fromReports(outDir), graph: graphPath && fromReports(graphPath) },
    headline: headlineSplit(evaluation),
    caveats: caveats(evaluation),
    meanings: MEANING,
    variants,
    heatmaps: heatmapsOf(trainSetOf(dataset)),
    rows: lines.sort((a, b) => a.index - b.index),
  };
  return [...files, [pagePath(reportsDir), pageHtml(maskSecretsIn(data))]];
}

async function passagesOf(
  row: RowOutcome,
  names: readonly string[],
  run: RunVariant,
  ranks: (variant: string) => Rank[],
): Promise<RowDetail["passages"]> {
  const passages: RowDetail["passages"] = {};
  for (const name of names) {
    const variant = VARIANTS.find((known) => known.name === name);
    const nodes = variant ? nodesOf(await run(variant)) : [];
    passages[name] = { outcome: row.outcomes[name] as Outcome, nodes, ranks: variant ? ranks(name) : [] };
  }
  return passages;
}

function ranksOf(graph: FrozenGraph, row: Turn, variant: string, { outcomes }: RowOutcome): Rank[] {
  const outcome = outcomes[variant] as Outcome;
  const faults = variant === "recommended_learned" ? faultsOf(outcome) : [];
  const ranks = [
    ...(outcome.metrics.tool_accuracy ? [] : [toolRank(graph, row)]),
    ...(faults.length > 0 ? valueRanks(graph, row, faults) : []),
  ];
  return ranks.map((rank) => ({ ...rank, value: maskedValue(rank.argument ?? "tool", rank.value) }));
}

function maskedValue<Value>(name: string, value: Value): Value {
  return maskSecretsIn({ [name]: value })[name] as Value;
}

function faultsOf({ fields }: Outcome): string[] {
  return fields.filter(({ status }) => status !== "right").map(({ argument }) => argument);
}

/** Masks the slots before they become text, while a value can still be known for a secret by its field's name. */
function nodesOf(slots: Partial<Slots>): RowPassage["nodes"] {
  const { perception, learning, ...others } = slots;
  // What is perceived shows no argument, and the calls that are done are only counted.
  const shown = {
    ...maskSecretsIn(others),
    perception,
    learning: learning && { ...learning, rejected: maskSecretsIn(learning.rejected) },
  };
  for (const field of shown.grounding?.fields ?? []) field.value = maskedValue(field.name, field.value);
  return ROLES.filter((role) => slots[SLOT_OF[role]]).map((role) => ({ role, lines: slotLines(SLOT_OF[role], shown) }));
}

function lineOf(row: RowOutcome, variants: readonly string[], script: string): LabRow {
  const misses = Object.fromEntries(variants.map((name) => [name, missOf(row.outcomes[name] as Outcome)]));
  const faults = Object.fromEntries(variants.map((name) => [name, faultsOf(row.outcomes[name] as Outcome)]));
  const tool = row.expected_calls[0]?.name ?? "";
  return { index: row.row_index, split: row.split, task: row.task_id, tool, script, misses, faults };
}

function missOf(outcome: Outcome): Miss | undefined {
  const { metrics, predicted, grounded, failures } = outcome;
  if (metrics.e2e_success) return undefined;
  const faults = faultsOf(outcome);
  return {
    tool: metrics.tool_accuracy ? null : predicted.name,
    fields: faults,
    held: predicted.name === grounded.name && faults.length === 0,
    unanswered: failures !== undefined,
  };
}
