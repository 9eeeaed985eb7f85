import type { FittedGraph, Lookup } from "../../graph/schema.js";
import { findTool } from "../../trace/tools.js";
import { wrongArguments } from "../agent/right-calls.js";
import { rowsIn, type TrainSet } from "../dataset.js";
import { topologyOf } from "../report/topology.js";
import type { Row } from "../rows.js";
import { fitGrounding } from "./grounding.js";
import { selectionFitter } from "./selection.js";

/** A read is worth trying for an argument when it supplied this share of its values. */
const LOOKUP_SHARE = 0.15;
/** A write waits for the user's agreement when agents waited for it this often. */
const CONFIRMED_SHARE = 0.5;

/** Gives a function that fits every node on some of the train rows: all of them, or all but a fold. */
export function graphFitter(train: TrainSet): (rows: readonly Row[], temperature?: number) => FittedGraph {
  const { registry } = train;
  const taught = soundRows(train);
  const fitSelection = selectionFitter(train);
  return (all, temperature) => {
    const sound = all.flatMap((row) => taught.get(row) ?? []);
    const rows = sound.length > 0 ? sound : all;
    const topology = topologyOf({ ...train, rows });
    const lookups = topology
      .flatMap(({ tool, arguments: all }) =>
        all.flatMap(({ argument, sources }) =>
          sources.map(({ tool: source, share }) => ({ tool, argument, source, share })),
        ),
      )
      .filter(({ source, share }) => share >= LOOKUP_SHARE && findTool(registry, source)?.effect === "read")
      .map(({ share: _share, ...lookup }): Lookup => lookup);
    // A write that train never shows waits too.
    const isConfirmed = (name: string): boolean =>
      (topology.find(({ tool }) => tool === name)?.confirmed_rate ?? 1) >= CONFIRMED_SHARE;
    const confirmed = registry.tools.filter(({ name, effect }) => effect === "write" && isConfirmed(name));
    return {
      tools: registry.tools,
      models: {
        selection: fitSelection(rows),
        grounding: fitGrounding(rows, registry, temperature),
        lookups,
        confirmed_tools: confirmed.map(({ name }) => name),
      },
    };
  };
}

/** Each row without what is known to be wrong in it. A row that calls only wrong tools is left out. */
function soundRows({ conversations, registry }: TrainSet): Map<Row, Row> {
  const sound = new Map<Row, Row>();
  for (const conversation of conversations) {
    for (const row of rowsIn(conversation)) {
      const faults = row.calls.map((call) => wrongArguments(call, conversation, registry));
      const calls = row.calls.filter((_, at) => faults[at]);
      const unsound = faults.flatMap((names) => names ?? []);
      if (calls.length === row.calls.length && unsound.length === 0) sound.set(row, row);
      else if (calls.length > 0) sound.set(row, { ...row, calls, wrongArguments: unsound });
    }
  }
  return sound;
}
