import { join } from "node:path";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { ResultCache } from "../formats/result-cache.js";
import { checksumOf, EntryFolder } from "../support/entry-folder.js";
import { revisionOf, statsOf, writeFiles } from "../support/files.js";
import type { Runner } from "../support/runner.js";
import type { FileOutcome } from "./evaluate-file.js";
import type { EvalSettings, FileJob } from "./file-job.js";

type ReportFiles = readonly (readonly [name: string, content: string])[];

/** Keeps one run's report files, and gives their entry's name. */
export function keepReports(folder: string, files: ReportFiles): string {
  return new EntryFolder(folder).add(deflateRawSync(JSON.stringify(files), { level: 1 }));
}

/** Takes from the cache what it holds, and has `run` do the rest. */
export function withCache(
  cache: ResultCache,
  settings: EvalSettings,
  run: Runner<FileJob, FileOutcome>,
): Runner<FileJob, FileOutcome> {
  const { outputDir, domainDir } = settings;
  const database = domainDir === undefined ? undefined : revisionOf(statsOf(join(domainDir, "db.json")));
  const shared = checksumOf(JSON.stringify([{ ...settings, outputDir: outputDir !== undefined }, database]));
  const keyOf = (job: FileJob): unknown => ({ ...job, settings: shared });
  const restored = (job: FileJob): FileOutcome | undefined => {
    const outcome = cache.get<FileOutcome>(keyOf(job));
    return outcome && (outputDir === undefined || restoreReports(cache, outcome, outputDir)) ? outcome : undefined;
  };
  return async (jobs, hooks) => {
    const known = jobs.map((job) => {
      const outcome = restored(job);
      if (outcome) hooks?.onResult?.(outcome);
      return outcome;
    });
    const missed = jobs.filter((_, at) => !known[at]);
    const fresh = await run(
      missed.map((job) => ({ ...job, cache: cache.entries.path })),
      hooks,
    );
    for (const [at, { consulted, ...outcome }] of fresh.entries()) {
      // A fault may pass, and a run stops being in progress with time alone.
      if (!consulted || outcome.error !== undefined || outcome.results.some(({ in_progress }) => in_progress)) continue;
      cache.set(keyOf(missed[at] as FileJob), outcome, consulted);
    }
    let taken = 0;
    return known.map((outcome) => outcome ?? (fresh[taken++] as FileOutcome));
  };
}

/** False when some have left the cache. */
function restoreReports({ entries }: ResultCache, { results, reportEntries }: FileOutcome, outputDir: string): boolean {
  return results.every(({ report_dir }, at) => {
    const packed = entries.read(reportEntries?.[at] ?? "");
    const files: ReportFiles = packed ? JSON.parse(inflateRawSync(packed).toString()) : [];
    writeFiles(files.map(([name, content]) => [join(outputDir, report_dir ?? "", name), content]));
    return packed !== undefined;
  });
}
