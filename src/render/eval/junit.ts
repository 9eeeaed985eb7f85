import { type Gate, tripsGate } from "../../diagnose/gate.js";
import { passedOf, runStatusOf } from "../../diagnose/grades.js";
import type { RunResult } from "../../diagnose/result.js";
import type { EvalReport } from "../../diagnose/summary.js";
import { type JunitCase, junitXml } from "../junit.js";
import { placeOf, runNamer, WORST_FINDING } from "./wording.js";

/** A JUnit report: a test case for each run, failing where the run trips the gate, and else skipped without a grade. */
export function junitReport({ results, errors }: EvalReport, gate: Gate): string {
  const nameOf = runNamer(results);
  return junitXml("trace-agent eval", [
    ...results.map((run) => ({ name: nameOf(run), group: run.source_path, outcome: outcomeOf(run, gate) })),
    ...errors.map(
      ({ source_path: name, message }): JunitCase => ({ name, group: name, outcome: { tag: "error", message } }),
    ),
  ]);
}

function outcomeOf(run: RunResult, gate: Gate): JunitCase["outcome"] {
  if (run.excluded) return { tag: "skipped", message: run.failure_message ?? "lost to infrastructure" };
  if (tripsGate(run, gate)) {
    const message = [`${runStatusOf(run)}, ${WORST_FINDING[run.risk_level]}`, run.error_type, placeOf(run)]
      .filter(Boolean)
      .join(": ");
    const text = [run.explanation ?? run.failure_message ?? "", ...run.repair_suggestions].join("\n");
    return { tag: "failure", type: run.error_type ?? runStatusOf(run), message, text };
  }
  const isTakenAsPassed = passedOf(run, gate);
  if (isTakenAsPassed === null)
    return { tag: "skipped", message: `${run.grader_status}: ${run.failure_message ?? "no failure is visible"}` };
  if (passedOf(run)) return undefined;
  const text = isTakenAsPassed
    ? "No grade: taken as passed by --trust-traces."
    : "The run failed, but does not trip this gate.";
  return { tag: "system-out", text };
}
