import type { VariantCost } from "../../lab/evaluate/model-use.js";
import {
  type Evaluation,
  METRICS,
  type Metric,
  type ProofEntry,
  SCOPES,
  type Scope,
} from "../../lab/evaluate/schema.js";
import { groupBy } from "../../support/collections.js";
import { counted, percent } from "../../support/text.js";
import { asMarkdown, type Block } from "../blocks.js";
import { rateWithInterval, type Table } from "../table.js";
import { agentBlocks } from "./agent.js";
import { modelUseBlocks } from "./model-use.js";
import { GRAPH_IS, SYNTHETIC_NOTE } from "./wording.js";

export const MEANING: Record<Metric, string> = {
  tool_accuracy: "from the context, it picks the tool",
  argument_match: "given the tool, every argument is right",
  wrong_resolution: "given the tool, it resolves every argument and one is wrong (lower is better)",
  completion_rate: "given the tool, it fills every required argument, right or wrong",
  e2e_success: "from the context, readiness lets the call through, and tool and arguments are right",
};
const ADVICE_IN_TERMINAL = 3;

function cell(entry: ProofEntry | undefined, metric: Metric): string {
  return entry ? rateWithInterval(entry[metric], entry.intervals[metric]) : "n/a";
}

/** The split that says most about unseen tasks. */
export function headlineSplit({ proof }: Evaluation): Scope {
  const hasRows = (split: Scope): boolean => proof.some((entry) => entry.split === split && entry.rows > 0);
  return (["test", "dev"] as const).find(hasRows) ?? "train";
}

export function caveats({ synthetic, limit, unit, model, split_unit }: Evaluation): (string | false)[] {
  return [
    synthetic && SYNTHETIC_NOTE,
    split_unit === "conversation" &&
      "The logs have no task ids, so they are split by conversation. Two about the same case can fall on both sides, which flatters dev and test.",
    !!model?.tuned_roles.length &&
      `The prompt of ${model.tuned_roles.join(" and ")} was selected on dev, so dev flatters the variants that use it.`,
    limit !== null && `This is a smoke test on at most ${counted(limit, "row")} of each split. Base no claim on it.`,
    unit === "action-sequence" &&
      "Action sequences: each row predicts a conversation's primary action from its first user message. This is a stress test, and low figures are normal.",
  ];
}

function headline(evaluation: Evaluation, costs?: readonly VariantCost[]): Block[] {
  const split = headlineSplit(evaluation);
  const entries = evaluation.proof.filter((entry) => entry.split === split);
  const { tasks } = evaluation.splits[split];
  const { split_unit: unit = "task" } = evaluation;
  const size = `${counted(entries[0]?.rows ?? 0, "row")}${evaluation.smoke_test ? "" : ` of ${counted(tasks, unit)}`}`;
  const seen =
    split === "train" ? "which the graph was fitted on, so the figures flatter it" : "that the design never saw";
  return [
    { heading: `Proof on ${split}: ${size} ${seen} (95% intervals, clustered by ${unit})` },
    {
      header: ["Variant", ...METRICS],
      rows: entries.map((entry) => [entry.variant, ...METRICS.map((metric) => cell(entry, metric))]),
    },
    agreementText(entries.find(({ variant }) => variant === evaluation.default_variant)),
    ...modelUseBlocks(evaluation, split, costs),
  ];
}

export function agreementText(entry: ProofEntry | undefined): string | undefined {
  if (!entry?.agreement) return undefined;
  const { rows, with_agent, with_right_call, agent_with_right_call } = entry.agreement;
  return `The right call is known on ${counted(rows, "row")}. There ${entry.variant} makes the agent's call on ${percent(with_agent)} and the right one on ${percent(with_right_call)}; the agent made the right one on ${percent(agent_with_right_call)}.`;
}

function acrossSplits({ proof }: Evaluation, metric: Metric): Table {
  const rowsIn = (split: Scope): number => proof.find((entry) => entry.split === split)?.rows ?? 0;
  return {
    header: ["Variant", ...SCOPES.map((split) => `${split} (${rowsIn(split)})`)],
    rows: [...groupBy(proof, ({ variant }) => variant)].map(([variant, entries]) => [
      variant,
      ...entries.map((entry) => cell(entry, metric)),
    ]),
  };
}

function adviceBlocks({ advice }: Evaluation): Block[] {
  if (advice.length === 0) return [];
  return [
    { heading: "How the graph itself could copy the agent better, from train alone" },
    { list: advice.map(({ text }) => text), numbered: true },
  ];
}

/** `graph` stands between the agent and the proof. */
export function proofBlocks(evaluation: Evaluation, costs?: readonly VariantCost[], graph: Block[] = []): Block[] {
  return [
    ...caveats(evaluation),
    ...agentBlocks(evaluation, ADVICE_IN_TERMINAL),
    GRAPH_IS,
    ...graph,
    ...(["argument_match", "e2e_success"] as const).flatMap((metric): Block[] => [
      { heading: `${metric}: ${MEANING[metric]}` },
      acrossSplits(evaluation, metric),
    ]),
    ...headline(evaluation, costs),
  ];
}

export function proofMarkdown(evaluation: Evaluation): string {
  const { default_variant: variant } = evaluation;
  const split = headlineSplit(evaluation);
  const isShown = (entry: { variant: string; split: Scope }): boolean =>
    entry.variant === variant && entry.split === split;
  return asMarkdown("Proof table", [
    ...caveats(evaluation),
    ...agentBlocks(evaluation),
    GRAPH_IS,
    "One frozen graph on every split. The recommended variants differ in grounding alone; full_oracle is the ceiling. The graph was fitted on train, so train and all flatter it.",
    ...headline(evaluation),
    ...METRICS.flatMap((metric): Block[] => [
      { heading: `${metric}: ${MEANING[metric]}` },
      acrossSplits(evaluation, metric),
    ]),
    { heading: `By tool: ${variant} on ${split}` },
    {
      header: ["Tool", "Rows", ...METRICS],
      rows: evaluation.per_tool
        .filter(isShown)
        .map((t) => [t.tool, t.rows, ...METRICS.map((metric) => percent(t[metric]))]),
    },
    { heading: `By field: ${variant} on ${split}` },
    {
      header: ["Field", "Rows", "Right", "Wrong", "Unresolved"],
      rows: evaluation.per_field
        .filter(isShown)
        .map((f) => [`${f.tool}.${f.argument}`, f.rows, percent(f.accuracy), f.wrong, f.unresolved]),
    },
    { heading: `Accuracy against coverage: ${variant} on ${split}` },
    {
      header: ["Least confidence", "Rows resolved", "Of those, right"],
      rows: evaluation.coverage
        .filter(isShown)
        .map((c) => [c.min_confidence.toFixed(2), percent(c.coverage), percent(c.accuracy)]),
    },
    ...adviceBlocks(evaluation),
  ]);
}
