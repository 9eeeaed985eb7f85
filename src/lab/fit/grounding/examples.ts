import { conversationOf } from "../../../conversation/conversation.js";
import { chooserFor } from "../../../graph/grounding/chooser.js";
import { follow } from "../../../graph/grounding/follow.js";
import { type Knowledge, type Part, partsOf } from "../../../graph/grounding/slots.js";
import type { ScopedExample } from "../../../stats/adagrad.js";
import { memo } from "../../../support/memo.js";
import type { ToolRegistry, ToolSpec } from "../../../trace/tools.js";
import type { Row } from "../../rows.js";

/** A call that the tool refused is a poor teacher. */
const REFUSED_WEIGHT = 0.5;

/** Folds share a row's examples for as long as they agree on the tool and on its fields' profiles. They go with its view. */
const examplesByRow = (): Map<Row, Map<string, ScopedExample[]>> => new Map();

/** Every decision on the way to the rows' calls. */
export function examplesOf(rows: readonly Row[], registry: ToolRegistry, knowledge: Knowledge): ScopedExample[] {
  const plans = registry.tools.map((tool) => {
    const parts = partsOf(tool, knowledge);
    return { tool, parts, signature: parts.flatMap((part) => part.map((slot) => slot.signature)).join() };
  });
  return rows.flatMap((row) =>
    plans.flatMap(({ tool, parts, signature }) => {
      if (parts.length === 0 || !row.calls.some(({ name }) => name === tool.name)) return [];
      const known = memo(
        conversationOf(row.context).derived(examplesByRow),
        row,
        () => new Map<string, ScopedExample[]>(),
      );
      return memo(known, signature, () => examplesIn(row, tool, parts));
    }),
  );
}

function examplesIn(row: Row, tool: ToolSpec, parts: readonly Part[]): ScopedExample[] {
  const calls = row.calls.filter(({ name }) => name === tool.name);
  const weight = calls[0]?.result?.isError ? REFUSED_WEIGHT : 1;
  const steps = follow(
    chooserFor(conversationOf(row.context), tool),
    parts,
    calls.map((call) => call.arguments),
  );
  return steps
    .filter(({ slot }) => !row.wrongArguments?.includes(slot.path[0] as string))
    .map(({ features, right, scopes }) => ({ features, right, scopes, weight, group: row.taskId }));
}
