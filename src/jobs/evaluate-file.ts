import { join } from "node:path";
import { analyse } from "../diagnose/analyse.js";
import { type Sketch, sketchOf } from "../diagnose/batch/hold-together.js";
import { evaluationOf } from "../diagnose/evaluate.js";
import type { AnalysisOptions } from "../diagnose/options.js";
import { digestOf, type RunDigest, type RunEvaluation, type RunResult } from "../diagnose/result.js";
import { incidentsIn } from "../diagnose/waste/incidents.js";
import { traceOfDiff } from "../formats/bare-diff.js";
import { type Consulted, noted } from "../formats/input/consulted.js";
import { tooDeep } from "../formats/input/scanner.js";
import { isStackOverflow, NotATraceError, type ReadOptions, readFile } from "../formats/read.js";
import { runFiles } from "../render/eval/run-files.js";
import { type PageNote, pageRunOf, runPage } from "../render/page/eval-pages.js";
import { messageOf, TraceAgentError } from "../support/errors.js";
import { statsOf, writeFiles } from "../support/files.js";
import { folderNamer } from "../support/names.js";
import { maskSecrets, maskSecretsIn } from "../support/secrets.js";
import { secretsOf, type Trace } from "../trace/trace.js";
import { keepReports } from "./cached-files.js";
import { analysisOptionsFor } from "./eval-settings.js";
import type { EvalSettings, FileJob } from "./file-job.js";

const STILL_WRITTEN_MS = 30 * 60_000;

export interface FileOutcome {
  results: RunResult[];
  /** One for each result, except on a second pass. */
  sketches: Sketch[];
  /** One for each result, where reports are written. */
  notes?: PageNote[];
  /** Set when the batch is this one trace. */
  single?: RunDigest;
  error?: string;
  /** Why the file is no trace. */
  skipped?: string;
  /** For the result cache: the files that it depends on, and the entry that holds each result's reports. */
  consulted?: Consulted;
  reportEntries?: string[];
}

/** The caller's own functions. They can't be sent to another thread. */
export type OwnCode = Pick<AnalysisOptions, "judge" | "rules"> & Pick<ReadOptions, "formats">;

/** Adds to a file's evaluations before they are reported, keeping their order. */
export type Review = (evaluations: Iterable<RunEvaluation>) => AsyncIterable<RunEvaluation>;

/** Evaluates the traces of one file and writes their reports. A fault in the file is an outcome; a failed write throws. */
export async function evaluateFile(job: FileJob, own: OwnCode = {}, review?: Review): Promise<FileOutcome> {
  const { settings } = job;
  const configured = await analysisOptionsFor(settings);
  const rules = own.rules ? [...(configured.rules ?? []), ...own.rules] : configured.rules;
  const options = { ...configured, ...own, rules };
  const outcome: FileOutcome = { results: [], sketches: [] };
  if (job.cache !== undefined) Object.assign(outcome, { consulted: [], reportEntries: [] });
  const nameFolder = folderNamer();

  const report = (evaluation: RunEvaluation, isOnlyTrace: boolean): void => {
    const isSingle = isOnlyTrace && job.alone && !job.revisit;
    if (settings.outputDir !== undefined) {
      const subfolder = isOnlyTrace ? [] : [nameFolder(folderFor(evaluation.result))];
      evaluation.result.report_dir ??= [...(job.alone ? [] : [job.folder]), ...subfolder].join("/") || ".";
      const folder = join(settings.outputDir, evaluation.result.report_dir);
      const shown = masked(evaluation, settings);
      const { file, note } = runPage(shown, isSingle);
      outcome.notes ??= [];
      outcome.notes.push(note);
      const files = [...runFiles(shown), file];
      writeFiles(files.map(([name, content]) => [join(folder, name), content]));
      if (job.cache !== undefined) outcome.reportEntries?.push(keepReports(job.cache, files));
    }
    if (isSingle) outcome.single = masked(digestOf(evaluation), settings);
    outcome.results.push(masked(evaluation.result, settings));
  };

  // One evaluation is held back, as its folder depends on whether another follows.
  let held: RunEvaluation | undefined;
  const fresh = evaluationsOf(job, options, outcome);
  const evaluations = outcome.consulted ? noted(fresh, outcome.consulted) : fresh;
  for await (const evaluation of review ? review(evaluations) : evaluations) {
    if (held) report(held, false);
    held = evaluation;
  }
  if (held) report(held, outcome.results.length === 0);
  return outcome;
}

function* evaluationsOf(
  { file, settings, share, revisit, purpose }: FileJob,
  options: AnalysisOptions & OwnCode,
  outcome: FileOutcome,
): Generator<RunEvaluation> {
  const wanted = revisit && new Map(revisit.map((each) => [each.position, each]));
  let position = 0;
  try {
    const traces =
      purpose === "diff"
        ? [traceOfDiff(settings.finalDiff ?? "", file.path)]
        : readFile(file, { share, formats: options.formats });
    for (const read of traces) {
      const again = wanted?.get(position++);
      if (wanted && !again) continue;
      const trace = supplied(read, settings);
      const analysis = analyse(trace, options, again?.others);
      const evaluation = evaluationOf(trace, analysis);
      const secrets = settings.showSecrets ? undefined : secretsOf(trace);
      if (again)
        Object.assign(evaluation.result, { report_dir: again.reportDir, passing_peer: again.others.peer ?? null });
      else {
        const { facts } = analysis;
        const hasWaste = purpose === "waste" || settings.outputDir !== undefined;
        const sketch = {
          ...(purpose !== "waste" && sketchOf(facts)),
          ...(hasWaste && { incidents: incidentsIn(facts), cwd: trace.cwd }),
        };
        outcome.sketches.push(masked(sketch, settings, secrets));
      }
      const whole = settings.outputDir === undefined ? evaluation : pageRunOf(trace, evaluation);
      yield secrets ? maskSecretsIn(whole, secrets) : whole;
    }
  } catch (error) {
    if (error instanceof NotATraceError && !file.named) outcome.skipped = error.problem;
    else outcome.error = maskSecrets(failureMessage(error, file.path));
  }
}

function failureMessage(error: unknown, path: string): string {
  if (error instanceof TraceAgentError) return error.message;
  if (isStackOverflow(error)) return tooDeep(path).message;
  const detail = (process.env.TRACE_AGENT_DEBUG && error instanceof Error && error.stack) || messageOf(error);
  return `${path}: could not be evaluated (${detail}). Check that the file is whole; if it is, report this.`;
}

function supplied(trace: Trace, { task, finalDiff, inProgress }: EvalSettings): Trace {
  const hasNoEnd = trace.ending.status === "interrupted" && !trace.grade;
  const isGoingOn =
    inProgress && hasNoEnd && Date.now() - (statsOf(trace.sourcePath)?.mtimeMs ?? Date.now()) < STILL_WRITTEN_MS;
  return {
    ...trace,
    ...(isGoingOn && { inProgress }),
    task: task ?? trace.task,
    finalDiff: finalDiff ?? trace.finalDiff,
  };
}

function folderFor({ task_id, trial, id }: RunResult): string {
  return task_id === null ? id : `task-${task_id.slice(0, 60)}${trial ? `-trial-${trial}` : ""}`;
}

function masked<Value>(value: Value, { showSecrets }: EvalSettings, known?: RegExp): Value {
  return showSecrets ? value : maskSecretsIn(value, known);
}
