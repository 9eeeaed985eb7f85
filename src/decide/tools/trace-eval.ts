import { relative, sep } from "node:path";
import { analyseTogether } from "../../diagnose/batch/together.js";
import { evaluationOf } from "../../diagnose/evaluate.js";
import type { RunResult } from "../../diagnose/result.js";
import { summarise } from "../../diagnose/summary.js";
import { planInputs } from "../../formats/plan.js";
import { streamPlanned } from "../../formats/read.js";
import { countBy, sum } from "../../support/collections.js";
import { TraceAgentError } from "../../support/errors.js";
import { counted, oneLine, percent } from "../../support/text.js";
import { DeadEnd } from "./dead-end.js";
import type { Found } from "./list-files.js";
import type { Workspace } from "./workspace.js";

const RUNS_IN_FULL = 3;
const FAILURES_LISTED = 30;
const FINDINGS_LISTED = 5;

/** Diagnoses the traces in a file or a folder, as `eval` does. `run` holds words of which one may be a run's or a task's id. */
export function traceEval(workspace: Workspace, { path: given, run = [] }: { path: string; run?: string[] }): Found {
  const { path, absolute } = workspace.admit(given);
  const fromRoot = (file: string): string => relative(workspace.root, file).split(sep).join("/");
  const unread: string[] = [];
  let results: RunResult[];
  try {
    const own = new Set(workspace.files().filter((file) => workspace.shows(file)));
    const files = planInputs([absolute], {}).filter((file) => own.has(fromRoot(file.path)));
    const traces = [...streamPlanned(files, [path], { onError: (file) => unread.push(fromRoot(file)) })];
    results = [...analyseTogether(traces)].map(([trace, analysis]) => ({
      ...evaluationOf(trace, analysis).result,
      source_path: fromRoot(trace.sourcePath),
    }));
  } catch (error) {
    if (error instanceof TraceAgentError) throw new DeadEnd("empty_or_invalid", `${path}: ${error.problem}`);
    throw error;
  }
  const isMeant = ({ id, task_id }: RunResult): boolean =>
    run.some((name) => name === id || name === task_id || task_id?.endsWith(`-${name}`));
  const meant = results.some(isMeant) ? results.filter(isMeant) : results;
  const lines = meant.length <= RUNS_IN_FULL ? meant.flatMap(runLines) : batchLines(meant, path);
  if (unread.length > 0) lines.splice(1, 0, `Could not be read: ${oneLine(unread.join(", "))}`);
  return { output: lines.join("\n"), paths: [...new Set(meant.map(({ source_path }) => source_path))] };
}

function verdictOf({ verified_pass, final_status }: RunResult): string {
  if (verified_pass !== null) return verified_pass ? "passed" : "failed";
  return final_status === "failed"
    ? "failed, with no grade"
    : "not graded; final status success, as no failure is visible";
}

function placeOf({ critical_step_id: step, critical_message_index: message }: RunResult): string {
  return step === null ? "" : ` at step ${step}${message === null ? "" : ` (message ${message})`}`;
}

function runLines(run: RunResult): string[] {
  const { usage, task_id, model, blame, failure_stage } = run;
  const facts = [
    counted(run.total_steps, "step"),
    `${run.risk_level} risk${run.risk_level === "low" ? " (no serious finding)" : ""}`,
    `format ${run.format}`,
    model && `model ${model}`,
    usage && `${usage.input_tokens} tokens in, ${usage.output_tokens} out`,
  ];
  return [
    `${run.source_path}${task_id === null ? "" : `, task ${task_id}`}: ${verdictOf(run)}`,
    facts.filter(Boolean).join(", "),
    run.task && `Task: ${run.task}`,
    run.error_type &&
      `Cause: ${run.error_type}${placeOf(run)}, stage ${failure_stage}${blame ? `, blame: ${blame}` : ""}`,
    run.explanation,
    run.faulty_call && `Call: ${run.faulty_call}`,
    ...run.findings
      .slice(0, FINDINGS_LISTED)
      .map(
        ({ step_id, pattern, reason, resolved }) =>
          `Step ${step_id}, ${pattern}${resolved ? " (resolved)" : ""}: ${reason}`,
      ),
    run.repair_suggestions[0] && `To change: ${run.repair_suggestions[0]}`,
  ].flatMap((line, at) => (line ? `${at > 0 ? "  " : ""}${oneLine(line, 500)}` : []));
}

function batchLines(results: readonly RunResult[], path: string): string[] {
  const { pass_rate } = summarise(results, {});
  const graded = (passed: boolean | null): number =>
    results.filter(({ verified_pass }) => verified_pass === passed).length;
  const failed = results.filter(({ final_status }) => final_status === "failed");
  const tally = (label: string, runs: readonly RunResult[], keyOf: (run: RunResult) => string | null): string[] => {
    const counts = [...countBy(runs, keyOf)].filter(([key]) => key).sort(([, a], [, b]) => b - a);
    return counts.length > 0
      ? [oneLine(`${label}: ${counts.map(([key, count]) => `${key} (${count})`).join(", ")}`, 500)]
      : [];
  };
  const ungraded = graded(null);
  return [
    `${path}: ${counted(results.length, "run")}, ${graded(true)} passed, ${graded(false)} failed${ungraded > 0 ? `, ${ungraded} without a grade` : ""}`,
    ...(pass_rate === null ? [] : [`Pass rate: ${percent(pass_rate, 1)}`]),
    `Steps: ${sum(results.map(({ total_steps }) => total_steps))} in all`,
    ...tally("Causes of failure", failed, ({ error_type }) => error_type),
    ...tally("Stages", failed, ({ failure_stage }) => failure_stage),
    ...tally("Blame", failed, ({ blame }) => blame),
    ...tally("Risk", results, ({ risk_level }) => risk_level),
    ...tally("Models", results, ({ model }) => model),
    ...failed
      .slice(0, FAILURES_LISTED)
      .map((run) =>
        oneLine(
          `- ${run.task_id ?? run.source_path}: ${run.error_type ?? "unknown"}${placeOf(run)}${run.faulty_call ? `, ${run.faulty_call}` : ""}`,
        ),
      ),
    ...(failed.length > FAILURES_LISTED
      ? [`… and ${failed.length - FAILURES_LISTED} more: \`trace-agent eval\` lists all`]
      : []),
  ];
}
