import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import type { SketchedRun } from "../diagnose/batch/hold-together.js";
import { separatorsOf } from "../diagnose/batch/separators.js";
import type { GradeOptions } from "../diagnose/grades.js";
import type { RunDigest } from "../diagnose/result.js";
import { type EvalReport, summarise } from "../diagnose/summary.js";
import { rollUpSubagents } from "../diagnose/usage.js";
import { frictionsOf } from "../diagnose/waste/frictions.js";
import type { GradeSources } from "../formats/grades/link-grades.js";
import { openSource } from "../formats/input/source.js";
import { type InputFile, planInputs } from "../formats/plan.js";
import { noTraces } from "../formats/read.js";
import { formatOf, hasRegisteredFormats } from "../formats/registry.js";
import { openResultCache, type ResultCacheOptions } from "../formats/result-cache.js";
import type { ModelClient } from "../models/client.js";
import { USAGE_FILE } from "../models/types.js";
import { batchPage } from "../render/eval/batch-page.js";
import { RUN_FILE_NAMES } from "../render/eval/run-files.js";
import { PAGE_FILE, RUN_DATA_FILE } from "../render/page/data.js";
import { batchPageFiles } from "../render/page/eval-pages.js";
import { pagePath } from "../render/page/html.js";
import { registeredRules, validateRules } from "../rules/registry.js";
import { countBy } from "../support/collections.js";
import { TraceAgentError } from "../support/errors.js";
import { isFolder, writeFiles } from "../support/files.js";
import { jsonText } from "../support/json.js";
import { folderNamer } from "../support/names.js";
import { type Runner, runnerOf } from "../support/runner.js";
import { withCache } from "./cached-files.js";
import { evaluateFile, type FileOutcome, type OwnCode } from "./evaluate-file.js";
import type { EvalSettings, FileJob } from "./file-job.js";
import { secondPass, sketchedRuns } from "./second-pass.js";
import { onThreads } from "./threads.js";

export interface EvaluateOptions
  extends EvalSettings,
    GradeOptions,
    OwnCode,
    ResultCacheOptions,
    Pick<GradeSources, "grades"> {
  /** A model to give a second opinion, as `judge` in a result, where the rules are unsure. */
  judgeModel?: ModelClient;
  /**
   * How many threads to use, or `auto` to go by the size of the input (default: 1).
   * A judge, and rules and formats of your own, live in this thread, and keep the work here.
   */
  workers?: number | "auto";
  /** Told after each file. */
  onProgress?: (filesDone: number, files: number) => void;
}

export interface BatchOptions extends EvaluateOptions {
  /** Where the files are evaluated, in place of `workers`. */
  runner?: Runner<FileJob, FileOutcome>;
  purpose?: FileJob["purpose"];
}

export interface Batch {
  report: EvalReport;
  /** Set when the input was one file with one trace. */
  single?: RunDigest;
  runs: SketchedRun[];
}

const BATCH_JSON = "batch_summary.json";
const BATCH_PAGE = "batch_summary.md";
const REPORT_NAMES = new Set([...RUN_FILE_NAMES, BATCH_JSON, BATCH_PAGE, PAGE_FILE, RUN_DATA_FILE, USAGE_FILE]);

/**
 * Evaluates every trace under `inputs` (files, folders, or `-` for stdin), and writes the reports if `outputDir` is set.
 * A file that can't be read goes into `errors`, and never stops the others.
 */
export async function evaluate(inputs: string | readonly string[], options: EvaluateOptions = {}): Promise<EvalReport> {
  return (await evaluateBatch([inputs].flat(), options)).report;
}

export async function evaluateBatch(inputs: readonly string[], options: BatchOptions): Promise<Batch> {
  const { judge, rules, formats, grades, judgeModel, onProgress, workers, trustTraces, runner, purpose, ...rest } =
    options;
  const { resultCache, resultCacheSize, ...settings } = rest;
  const own = { judge, rules, formats };
  validateRules(rules ?? []);
  const isCacheable = !(settings.showSecrets || judgeModel || hasOwnCode(own));
  const cache = isCacheable ? openResultCache({ resultCache, resultCacheSize }) : undefined;
  const files = withoutOwnReports(planInputs(inputs, { grades, formats, cache }), options);
  const jobs = jobsFor(files, settings).map((job) => ({ ...job, purpose }));
  // Refused before any work is done.
  if (settings.outputDir !== undefined) pagePath(settings.outputDir);
  let done = 0;
  const afresh = judgeModel
    ? (await import("./judged-files.js")).withJudge(judgeModel, own)
    : (runner ?? locally(own, workers));
  const run = cache ? withCache(cache, settings, afresh) : afresh;
  const outcomes = await run(jobs, { onResult: () => onProgress?.(++done, jobs.length) });
  await secondPass(jobs, outcomes, run);
  cache?.trim();

  const runs = sketchedRuns(outcomes);
  const report = reportOf(jobs, outcomes, runs, { trustTraces });
  if (report.results.length === 0 && report.errors.length === 0) throw noTraces(inputs);
  const single = outcomes[0]?.single;
  const { outputDir } = settings;
  if (outputDir !== undefined && !single && report.results.length > 0) {
    const notes = new Map(
      outcomes.flatMap((outcome) => outcome.results.map((result, at) => [result, outcome.notes?.[at]])),
    );
    const reports = [
      [BATCH_JSON, jsonText(report)],
      [BATCH_PAGE, batchPage(report)],
      ...batchPageFiles(report, inputs, notes, frictionsOf(runs, false)),
    ] as const;
    writeFiles(reports.map(([name, content]) => [join(outputDir, name), content]));
  }
  return { report, single, runs };
}

function locally(own: OwnCode, workers: EvaluateOptions["workers"] = 1): Runner<FileJob, FileOutcome> {
  const here = runnerOf((job: FileJob) => evaluateFile(job, own), 1);
  return workers === 1 || hasOwnCode(own) ? here : onThreads(workers === "auto" ? undefined : workers, here);
}

function hasOwnCode({ judge, rules, formats }: OwnCode): boolean {
  return Boolean(judge || rules?.length || formats?.length) || hasRegisteredFormats() || registeredRules.size > 0;
}

function jobsFor(files: readonly InputFile[], settings: EvalSettings): FileJob[] {
  const stem = ({ path }: InputFile): string =>
    basename(path).replace(/(?:\.(?:jsonl?|txt|log|traj))?(?:\.gz|\.zst)?$/, "");
  const stems = countBy(files, stem);
  const nameFolder = folderNamer();
  // Where files share a name, such as `results.json`, their folders tell them apart.
  const wanted = (file: InputFile): string =>
    stems.get(stem(file)) === 1
      ? stem(file)
      : `${dirname(file.path).split(sep).slice(-2).join("-").slice(-50)}-${stem(file)}`;
  return files.map((file) => ({
    file,
    folder: nameFolder(wanted(file)),
    alone: files.length === 1 && file.named,
    settings,
  }));
}

/** Earlier reports within the input are passed over. A trace that a report would overwrite is refused. */
function withoutOwnReports(files: readonly InputFile[], { outputDir, formats }: EvaluateOptions): InputFile[] {
  const inside = outputDir !== undefined && isFolder(outputDir) && join(realpathSync.native(outputDir), sep);
  return files.filter(({ path, named }) => {
    if (
      !inside ||
      !REPORT_NAMES.has(basename(path)) ||
      !existsSync(path) ||
      !realpathSync.native(path).startsWith(inside)
    )
      return true;
    if (!named && !formatOf(openSource(path).head, formats)) return false;
    throw new TraceAgentError("a report would overwrite this input", { path, remedy: "Choose another output folder." });
  });
}

function reportOf(
  jobs: readonly FileJob[],
  outcomes: readonly FileOutcome[],
  runs: readonly SketchedRun[],
  grading: GradeOptions,
): EvalReport {
  const listed = (field: "error" | "skipped"): EvalReport["errors"] =>
    jobs.flatMap(({ file }, index) => {
      const message = outcomes[index]?.[field];
      return message === undefined ? [] : [{ source_path: file.path, message }];
    });
  const results = outcomes.flatMap((outcome) => outcome.results);
  rollUpSubagents(results);
  return {
    schema_version: 1,
    summary: { ...summarise(results, grading), separators: separatorsOf(runs) },
    results,
    errors: listed("error"),
    skipped: listed("skipped"),
  };
}
