import { evidenceAmong, type SketchedRun } from "../diagnose/batch/hold-together.js";
import type { Runner } from "../support/runner.js";
import type { FileOutcome } from "./evaluate-file.js";
import type { FileJob } from "./file-job.js";

export function sketchedRuns(outcomes: readonly FileOutcome[]): SketchedRun[] {
  return outcomes.flatMap(({ results, sketches }) => results.map((result, index) => ({ ...sketches[index], result })));
}

/**
 * Holds each failed run against the others, and replaces its result. No trace is kept in memory, so a run is read
 * again where the others change its diagnosis, or where its reports must name its peer.
 */
export async function secondPass(
  jobs: readonly FileJob[],
  outcomes: readonly FileOutcome[],
  run: Runner<FileJob, FileOutcome>,
): Promise<void> {
  const evidence = evidenceAmong(sketchedRuns(outcomes));
  const again = jobs.flatMap((job, index) => {
    const results = outcomes[index]?.results ?? [];
    const revisit = results.flatMap((result, position) => {
      const others = evidence.get(result);
      result.passing_peer = others?.peer ?? null;
      const changes = others && (others.agreed || others.norms || result.report_dir !== null);
      return changes ? { position, reportDir: result.report_dir, others } : [];
    });
    return revisit.length > 0 ? { job: { ...job, revisit }, results, notes: outcomes[index]?.notes } : [];
  });
  if (again.length === 0) return;
  const revised = await run(again.map(({ job }) => job));
  for (const [index, { job, results, notes }] of again.entries()) {
    for (const [turn, { position }] of job.revisit.entries()) {
      const result = revised[index]?.results[turn];
      // A file that changed in the meantime keeps its first results.
      if (!result || result.id !== results[position]?.id) continue;
      results[position] = result;
      const note = revised[index]?.notes?.[turn];
      if (notes && note) notes[position] = note;
    }
  }
}
