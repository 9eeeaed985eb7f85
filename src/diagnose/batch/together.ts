import type { Trace } from "../../trace/trace.js";
import { type Analysis, analyse } from "../analyse.js";
import { evaluationOf } from "../evaluate.js";
import { evidenceAmong, sketchOf } from "./hold-together.js";

/** The analyses of traces that are in memory, as `eval` makes them of that batch. */
export function analyseTogether(traces: readonly Trace[]): Map<Trace, Analysis> {
  const runs = traces.map((trace) => ({ trace, analysis: analyse(trace) }));
  const sketched = (needOthers(traces) ? runs : []).map(({ trace, analysis }) => ({
    ...sketchOf(analysis.facts),
    result: evaluationOf(trace, analysis).result,
  }));
  const evidence = evidenceAmong(sketched);
  return new Map(
    runs.map(({ trace, analysis }, at) => {
      const first = sketched[at];
      const others = first && evidence.get(first.result);
      return [trace, others?.agreed || others?.norms ? analyse(trace, {}, others) : analysis];
    }),
  );
}

/** The same for the failed runs alone. Those lost to infrastructure are left out. */
export function failuresAmong(traces: readonly Trace[]): Map<Trace, Analysis> {
  const analyses = analyseTogether(needOthers(traces) ? traces : traces.filter(({ grade }) => !grade?.passed));
  return new Map([...analyses].filter(([, { final_status, excluded }]) => final_status === "failed" && !excluded));
}

/** With gold, the other runs change nothing in a diagnosis. */
export function needOthers(traces: readonly Trace[]): boolean {
  return traces.some(({ grade, gold }) => grade?.passed === false && !gold);
}
