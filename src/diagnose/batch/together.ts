import type { Trace } from "../../trace/trace.js";
import { type Analysis, analyse } from "../analyse.js";
import { evaluationOf } from "../evaluate.js";
import { evidenceAmong, sketchOf } from "./hold-together.js";

/**
 * The analyses of the failed runs among traces that are in memory, as `eval` makes them of that batch.
 * Runs lost to infrastructure are left out.
 */
export function failuresAmong(traces: readonly Trace[]): Map<Trace, Analysis> {
  // With gold, the other runs change nothing in a diagnosis.
  const needsOthers = traces.some(({ grade, gold }) => grade?.passed === false && !gold);
  const runs = traces
    .filter(({ grade }) => needsOthers || !grade?.passed)
    .map((trace) => ({ trace, analysis: analyse(trace) }));
  const sketched = (needsOthers ? runs : []).map(({ trace, analysis }) => ({
    ...sketchOf(analysis.facts),
    result: evaluationOf(trace, analysis).result,
  }));
  const evidence = evidenceAmong(sketched);
  return new Map(
    runs.flatMap(({ trace, analysis }, at) => {
      if (analysis.final_status !== "failed" || analysis.excluded) return [];
      const first = sketched[at];
      const others = first && evidence.get(first.result);
      return [[trace, others?.agreed || others?.norms ? analyse(trace, {}, others) : analysis] as const];
    }),
  );
}
