import type { FrozenGraph, RecommendedNode } from "../../graph/schema.js";
import { counted, percent } from "../../support/text.js";
import { asMarkdown, type Block } from "../blocks.js";
import type { Table } from "../table.js";
import { signedPoints } from "../table.js";
import { SYNTHETIC_NOTE } from "./wording.js";

export function topologyText({ nodes }: FrozenGraph): string {
  return nodes.map(({ role }) => role).join(" → ");
}

/** The graph, why each node is there, and what it is worth. */
export function graphBlocks(graph: FrozenGraph): Block[] {
  const { nodes, omitted, cross_validation: validation } = graph;
  const signalOf = ({ signal, value, threshold }: RecommendedNode): string =>
    `${signal} ${percent(value)} ${value >= threshold ? "≥" : "<"} ${percent(threshold)}`;
  const table: Table = {
    header: ["Node", "Signal", "Stability", "Measure", "Stub", "Real", "Oracle", "Worth", "Headroom"],
    rows: nodes.map((node) => {
      if (!node.ablation) return [node.role, signalOf(node), percent(node.stability), ...Array<string>(6).fill("n/a")];
      const { measure, stub, real, oracle, worth, headroom } = node.ablation;
      const rates = [stub, real, oracle].map((rate) => percent(rate));
      return [
        node.role,
        signalOf(node),
        percent(node.stability),
        measure,
        ...rates,
        signedPoints(worth),
        signedPoints(headroom),
      ];
    }),
  };
  return [
    `Graph: ${topologyText(graph)} (confidence ${graph.confidence.toFixed(2)})`,
    {
      heading: validation
        ? `What each node is worth, in points, on ${validation.folds} parts of train, each held out in turn`
        : "The nodes. Train has a single task, so their worth can't be measured",
    },
    table,
    "Stability is the share of resamples of train that call for the node. Worth is real less stub; headroom is oracle less real.",
    ...nodes.map(({ role, doubtful, evidence }) => doubtful && `Doubtful, and so kept: ${role} (${evidence}).`),
    ...omitted.map((node) => `Left out: ${node.role}, as ${node.reason} (${node.evidence}).`),
  ];
}

export function graphMarkdown(graph: FrozenGraph): string {
  const { trained_on: size, cross_validation: validation } = graph;
  const match = validation?.argument_match;
  return asMarkdown("Recommended graph", [
    graph.synthetic && SYNTHETIC_NOTE,
    `Made from the train split alone: ${size.tasks < size.simulations ? `${counted(size.tasks, "task")}, ` : ""}${counted(size.simulations, "conversation")}, ${counted(size.rows, "row")}.`,
    ...graphBlocks(graph),
    { heading: "Evidence" },
    {
      header: ["Node", "Evidence", "Strength", "Reads"],
      rows: graph.nodes.map(({ role, evidence, strength }) => {
        const sources = graph.edges.filter(({ to }) => to === role).map(({ from }) => from);
        return [role, evidence, strength.toFixed(2), sources.join(", ")];
      }),
    },
    { heading: "Grounding" },
    match !== undefined &&
      `In cross-validation, argument_match is ${percent(match.deterministic, 1)} with deterministic grounding and ${percent(match.learned, 1)} with learned.`,
    `Predictions use ${graph.grounding_mode} grounding.`,
  ]);
}
