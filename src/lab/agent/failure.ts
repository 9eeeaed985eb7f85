import type { Analysis } from "../../diagnose/analyse.js";
import { failuresAmong, needOthers } from "../../diagnose/batch/together.js";
import type { Trace } from "../../trace/trace.js";
import type { Failure } from "../convert/schema.js";

/** `eval`'s diagnosis of each failed run. Those of `train` rest on train alone, as the graph is fitted by them. */
export function diagnoseFailures(train: readonly Trace[], heldOut: readonly Trace[]): Map<Trace, Failure> {
  const analyses = [...failuresAmong(needOthers(heldOut) ? [...train, ...heldOut] : heldOut), ...failuresAmong(train)];
  return new Map(analyses.map(([trace, analysis]) => [trace, failureOf(analysis)]));
}

function failureOf({ diagnosis }: Analysis): Failure {
  return {
    stage: diagnosis.failure_stage,
    error_type: diagnosis.error_type,
    blame: diagnosis.blame ?? null,
    message_index: diagnosis.critical_message_index ?? null,
    faulty_call: diagnosis.faulty_call ?? null,
    repair: diagnosis.repair_suggestions[0] ?? null,
    calls: (diagnosis.comparisons ?? []).map(({ actual, expected }) => ({ actual, expected })) as Failure["calls"],
  };
}
