import { precise } from "../../stats/numbers.js";
import { isAgentCall, type ToolCall } from "../../trace/events.js";
import type { ToolRegistry } from "../../trace/tools.js";
import { judgeCall } from "../agent/right-calls.js";
import { isRight } from "../labels.js";
import type { ProofEntry, RowOutcome } from "./schema.js";
import type { Case } from "./units.js";

/** Undefined where nothing shows what the row should have called. */
export function rightCallsOf({ row, conversation }: Case, registry: ToolRegistry): ToolCall[] | undefined {
  const recorded = conversation.events.filter(isAgentCall).filter((call) => row.calls.includes(call));
  const right = recorded.flatMap((call) => judgeCall(call, conversation, registry).right ?? []);
  return right.length > 0 ? right : undefined;
}

export function agreementOf(
  all: readonly RowOutcome[],
  variant: string,
  registry: ToolRegistry,
): ProofEntry["agreement"] {
  const rows = all.filter(({ right_calls }) => right_calls);
  if (rows.length === 0) return undefined;
  const share = (
    callOf: (row: RowOutcome) => ToolCall | undefined,
    label: "expected_calls" | "right_calls",
  ): number => {
    const agrees = (row: RowOutcome): boolean => {
      const call = callOf(row);
      return call !== undefined && isRight(call, { context: [], calls: row[label] ?? [] }, registry);
    };
    return precise(rows.filter(agrees).length / rows.length);
  };
  const predicted = ({ outcomes }: RowOutcome): ToolCall | undefined =>
    outcomes[variant]?.failures ? undefined : outcomes[variant]?.predicted;
  return {
    rows: rows.length,
    with_agent: share(predicted, "expected_calls"),
    with_right_call: share(predicted, "right_calls"),
    agent_with_right_call: share(({ expected_calls }) => expected_calls[0], "right_calls"),
  };
}
