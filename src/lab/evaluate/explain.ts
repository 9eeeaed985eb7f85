import { callDifferences } from "../../conversation/values/match.js";
import { ROLES, type Role, SLOT_OF } from "../../graph/roles.js";
import type { FrozenGraph } from "../../graph/schema.js";
import type { Slots } from "../../graph/slots.js";
import { TraceAgentError } from "../../support/errors.js";
import type { ToolCall } from "../../trace/events.js";
import { bareCall } from "../../trace/events.js";
import { findTool } from "../../trace/tools.js";
import { benchFor, subjectOf } from "../bench.js";
import type { Failure, StoredConversation } from "../convert/schema.js";
import { storeConversation } from "../convert/stored.js";
import type { Dataset } from "../dataset.js";
import { nearestLabel } from "../labels.js";
import type { Mode, Variant } from "../variants.js";
import { rightCallsOf } from "./agreement.js";
import { scoreRow } from "./outcome.js";
import type { Evaluation, Outcome, RowOutcome } from "./schema.js";
import { casesOf } from "./units.js";

/** One row's way through a graph, as plain data. */
export interface Explanation extends Omit<RowOutcome, "outcomes"> {
  variant: string;
  context: StoredConversation["events"];
  nodes: { role: Role; mode: Mode; slot: keyof Slots }[];
  slots: Partial<Slots>;
  outcome: Outcome;
  /** How the predicted call differs from the label. */
  differences: string[];
  /** Why the recorded run failed, where it did. */
  failure?: Failure;
}

/** Runs one row, counted from 0, and keeps what each node wrote. */
export async function explainRow(
  graph: FrozenGraph,
  dataset: Dataset,
  rowIndex: number,
  variant: Variant,
  unit: Evaluation["unit"] = "turn",
): Promise<Explanation> {
  const cases = casesOf(dataset, unit);
  const found = cases[rowIndex];
  if (!found) {
    throw new TraceAgentError(`there is no row ${rowIndex}`, {
      remedy: `Give a row index from 0 to ${cases.length - 1}.`,
    });
  }
  const { row, conversation } = found;
  const { registry } = dataset;
  const run = benchFor(subjectOf(graph, registry), row);
  const slots = await run(variant);
  const outcome = await scoreRow(run, variant, row, registry);
  const { simulation_id, task_id, source, split, events } = storeConversation({
    ...conversation,
    events: [...row.context],
  });
  const differencesFrom = (label: ToolCall | undefined): string[] =>
    label
      ? callDifferences(label, outcome.predicted, findTool(registry, label.name)).map((d) => d.explanation)
      : [`the tool is ${outcome.predicted.name}, not ${row.calls[0]?.name}`];
  const modeOf = (role: Role): Mode => variant.modes[role] ?? (role === "grounding" ? graph.grounding_mode : "real");
  return {
    schema_version: 1,
    variant: variant.name,
    row_index: rowIndex,
    simulation_id,
    task_id,
    source,
    split,
    message_index: row.messageIndex,
    context: events,
    nodes: ROLES.filter((role) => slots[SLOT_OF[role]]).map((role) => ({
      role,
      mode: modeOf(role),
      slot: SLOT_OF[role],
    })),
    slots,
    expected_calls: row.calls.map(bareCall),
    right_calls: rightCallsOf(found, registry),
    failure: conversation.failure ?? undefined,
    outcome,
    differences: differencesFrom(nearestLabel(outcome.predicted, row, registry)),
  };
}
