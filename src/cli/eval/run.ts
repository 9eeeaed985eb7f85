import { type FailOn, gateFailures } from "../../diagnose/gate.js";
import { type GradeOptions, HOW_TO_GRADE } from "../../diagnose/grades.js";
import type { EvalReport } from "../../diagnose/summary.js";
import { readText } from "../../formats/input/text.js";
import type { ResultCacheOptions } from "../../formats/result-cache.js";
import { SIDECAR_SUFFIX } from "../../formats/sidecar.js";
import { type Batch, type BatchOptions, evaluateBatch } from "../../jobs/evaluate.js";
import { junitReport } from "../../render/eval/junit.js";
import { githubAnnotations, pullRequestText } from "../../render/eval/pull-request.js";
import { batchText, runText } from "../../render/eval/terminal.js";
import { idleRuleWarnings } from "../../render/eval/wording.js";
import { earlierReports } from "../../render/page/earlier-files.js";
import { countBy } from "../../support/collections.js";
import { TraceAgentError } from "../../support/errors.js";
import { inputGuard, writeFile } from "../../support/files.js";
import { counted } from "../../support/text.js";
import { keepHeapSmall, spareTheCores } from "../engine.js";
import { checkOpenFlag } from "../options.js";
import { note, print, printJson, progressLine, warn } from "../output.js";
import { configPathOf, type DiagnosisFlags, diagnosisSettings } from "./diagnosis-flags.js";
import type { JudgeFlags } from "./judge.js";

export interface EvalFlags extends JudgeFlags, DiagnosisFlags, GradeOptions, ResultCacheOptions {
  /** `input` is the diff, as no trace was named. */
  diffAlone?: boolean;
  annotations?: boolean;
  inProgress?: boolean;
  open?: boolean;
  ci?: boolean;
  failOn?: FailOn[];
  minPassRate?: number;
  junit?: string;
  grades?: string[];
  task?: string;
  diff?: string;
  showSecrets?: boolean;
  workers?: number;
  queue?: string;
}

const LISTED_NOTES = 20;

/** Evaluates, prints, and sets the exit code. */
export async function runEval(flags: EvalFlags): Promise<EvalReport> {
  checkOpenFlag(flags);
  keepHeapSmall();
  spareTheCores();
  const options: BatchOptions = {
    purpose: flags.diffAlone ? "diff" : undefined,
    inProgress: flags.inProgress,
    outputDir: flags.output,
    task: flags.task,
    grades: flags.grades,
    finalDiff: flags.diff === undefined ? undefined : readText(flags.diff),
    ...(await diagnosisSettings(flags)),
    showSecrets: flags.showSecrets,
    trustTraces: flags.trustTraces,
    resultCache: flags.resultCache,
    resultCacheSize: flags.resultCacheSize,
    workers: flags.workers ?? "auto",
    onProgress: flags.quiet ? undefined : progressLine("files evaluated"),
  };
  const namesModel = flags.judge || flags.dryRun || (flags.model ?? flags.baseUrl) !== undefined;
  if (flags.resultCache !== undefined && (namesModel || flags.showSecrets))
    warn(`--result-cache is not used with ${namesModel ? "a judge" : "--show-secrets"}, so every file is read`);
  const { report, single } = namesModel
    ? await (await import("./judge.js")).judgedBatch(flags, options)
    : await plainBatch(flags, options);
  if (flags.dryRun) return report;

  if (!flags.quiet) printNotes(report);
  for (const text of idleRuleWarnings(report.summary)) warn(`${configPathOf(flags)}, ${text}`);
  if (flags.format === "json") printJson(report);
  else if (flags.format === "markdown") print(pullRequestText(report));
  else if (!flags.quiet && report.results.length > 0)
    print(single ? runText(single, report.summary) : batchText(report));
  if (flags.output && !flags.quiet && report.results.length > 0) noteOutput(flags.output, report);
  if (flags.output && flags.open && report.results.length > 0)
    await (await import("../open-page.js")).openPage(flags.output);
  if (flags.annotations) githubAnnotations(report).forEach(note);
  if (flags.junit) writeJunit(flags.junit, report, flags);

  for (const { message } of report.errors) note(`error: ${message}`);
  if (flags.minPassRate !== undefined) requireGrades(report, flags.input);
  const gated = flags.ci || flags.failOn || flags.minPassRate !== undefined;
  const failures = gated && report.results.length > 0 ? gateFailures(report, flags) : [];
  if (failures.length > 0) note(`Gate failed: ${failures.join("; ")}.`);
  if (report.errors.length > 0) process.exitCode = 2;
  else if (failures.length > 0) process.exitCode = 1;
  return report;
}

function requireGrades({ summary }: EvalReport, inputs: readonly string[]): void {
  if (summary.pass_rate !== null || summary.total === summary.excluded) return;
  throw new TraceAgentError("--min-pass-rate needs grades, and no run has one", {
    path: inputs.join(", "),
    remedy: HOW_TO_GRADE,
  });
}

function noteOutput(folder: string, { results }: EvalReport): void {
  note(`Reports are in ${folder}; start with index.html`);
  const earlier = earlierReports(folder, results);
  if (earlier.length === 0) return;
  warn(
    `${folder} also holds ${counted(earlier.length, "report")} of an earlier batch, such as ${earlier[0]}. ` +
      "The page leaves them out, but they hold transcripts: use a new folder for a report that you will send.",
  );
}

async function plainBatch({ input, queue }: EvalFlags, options: BatchOptions): Promise<Batch> {
  if (queue === undefined) return evaluateBatch(input, options);
  const { withQueue } = await import("../queue/submit.js");
  return withQueue(queue, ({ fileRunner, submission }) =>
    evaluateBatch(input, { ...options, runner: fileRunner(submission) }),
  );
}

function printNotes({ results, skipped }: EvalReport): void {
  const warnings = results.flatMap(({ source_path, warnings }) => warnings.map((text) => `${source_path}: ${text}`));
  const lines = [...countBy(warnings, (text) => text)].map(([text, runs]) =>
    runs > 1 ? `${text} (${runs} runs)` : text,
  );
  for (const line of lines.slice(0, LISTED_NOTES)) warn(line);
  for (const { source_path, message } of skipped.slice(0, LISTED_NOTES)) note(`skipped ${source_path}: ${message}`);
  const unlisted = Math.max(0, lines.length - LISTED_NOTES) + Math.max(0, skipped.length - LISTED_NOTES);
  if (unlisted > 0) note(`… and ${counted(unlisted, "more note")}; --format json has all`);
}

function writeJunit(path: string, report: EvalReport, flags: EvalFlags): void {
  const traces = [...report.results, ...report.errors].map((entry) => entry.source_path);
  const sidecars = traces.map((trace) => trace + SIDECAR_SUFFIX);
  const given = [...flags.input, ...(flags.grades ?? []), flags.diff, flags.riskModel, configPathOf(flags)];
  inputGuard([...given, ...traces, ...sidecars], "Give --junit another file.")(path);
  writeFile(path, junitReport(report, flags));
}
