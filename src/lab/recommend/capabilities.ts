import type { Role } from "../../graph/roles.js";
import type { Capability } from "../../graph/schema.js";
import { rounded } from "../../stats/numbers.js";
import { sum } from "../../support/collections.js";
import type { DatasetReport } from "../report/schema.js";

/** With this many tasks, a graph's confidence is half of what its signals alone would give. */
const TASKS_FOR_HALF_TRUST = 10;

/** For each role, the pressure for it that the report shows. */
export function inferCapabilities({ summary, topology }: Pick<DatasetReport, "summary" | "topology">): Capability[] {
  const fields = topology.flatMap((tool) => tool.arguments);
  const values = sum(fields.map((field) => field.values));
  const fromResults = sum(fields.map(({ origins }) => origins.chained + origins.chosen));
  const { rows, calls, simulations } = summary;
  const signal = (role: Role, name: string, threshold: number, [part, whole]: number[], what: string): Capability => {
    const value = whole ? (part ?? 0) / whole : 0;
    const strength = rounded(value / (value + threshold));
    return { role, signal: name, value: rounded(value), threshold, strength, evidence: `${part} of ${whole} ${what}` };
  };
  const otherTools = rows - summary.rows_of_commonest_tool;
  return [
    signal(
      "perceive",
      "cued_tool_rate",
      0.05,
      [summary.rows_cued_by_last_event, rows],
      "rows leave the commonest tool for one that the last event cues",
    ),
    signal("reason", "tool_choice_rate", 0.1, [otherTools, rows], "rows call another tool than the commonest"),
    signal("grounding", "argument_rate", 0.05, [summary.rows_with_arguments, rows], "rows have arguments to fill"),
    signal("readiness", "write_rate", 0.01, [summary.writes, calls], "calls are writes"),
    signal("plan", "chained_value_rate", 0.1, [fromResults, values], "argument values come from an earlier result"),
    signal("act", "acting_rate", 0.1, [summary.simulations_with_calls, simulations], "simulations call a tool"),
    signal(
      "learn",
      "setback_rate",
      0.05,
      [summary.simulations_with_setback, simulations],
      "simulations have a rejected or repeated call",
    ),
  ];
}

/** How far the signals stand from their thresholds, on either side, less for a small train split. No probability. */
export function confidenceOf(capabilities: readonly Capability[], tasks: number): number {
  const clarity = sum(capabilities.map(({ strength }) => Math.abs(2 * strength - 1))) / capabilities.length;
  return rounded((clarity * tasks) / (tasks + TASKS_FOR_HALF_TRUST), 2);
}
