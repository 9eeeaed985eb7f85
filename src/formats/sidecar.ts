import { TraceAgentError } from "../support/errors.js";
import { writeFile } from "../support/files.js";
import {
  asArray,
  asId,
  asNumber,
  asObject,
  asString,
  type Json,
  type JsonObject,
  jsonText,
  objectsIn,
} from "../support/json.js";
import type { Ending, GradeCheck, Trace } from "../trace/trace.js";
import { expectedCallsOf, goldOfCalls } from "./common/expected-calls.js";
import { isThere } from "./input/consulted.js";
import { readJson } from "./input/text.js";
import type { RunRecord, Sidecar } from "./sidecar-schema.js";
import { isFullReward } from "./tau/grade.js";

export type { RunRecord, Sidecar };

/** How much of a grader's output a sidecar keeps. */
export const MAX_STORED_OUTPUT = 200_000;
export const SIDECAR_SUFFIX = ".sidecar.json";
const ENDINGS = ["completed", "interrupted", "limit", "error", "infrastructure"] as const;
const COVERAGES = ["asked", "existing"] as const;
const OBSTACLES = ["no patch", "patch rejected", "grader failed"] as const;

export function writeSidecar(tracePath: string, sidecar: Sidecar): void {
  writeFile(tracePath + SIDECAR_SUFFIX, jsonText({ schema_version: 1, ...sidecar }));
}

/** Changes some fields and keeps the others, a user's own included. A field given as undefined is removed. */
export function updateSidecar(tracePath: string, changes: Sidecar): void {
  writeSidecar(tracePath, { ...storedSidecar(tracePath), ...changes });
}

function storedSidecar(tracePath: string): JsonObject | undefined {
  const path = tracePath + SIDECAR_SUFFIX;
  if (!isThere(path)) return undefined;
  const stored = asObject(readJson(path));
  if (!stored) throw new TraceAgentError("a sidecar must be a JSON object", { path, remedy: "Mend or remove it." });
  if ((asNumber(stored.schema_version) ?? 1) > 1) {
    throw new TraceAgentError("a newer trace-agent wrote this sidecar", { path, remedy: "Upgrade trace-agent." });
  }
  return stored;
}

export function readSidecar(tracePath: string): Sidecar | undefined {
  const stored = storedSidecar(tracePath);
  if (!stored) return undefined;
  const { verified_pass } = stored;
  const path = tracePath + SIDECAR_SUFFIX;
  if (verified_pass !== undefined && verified_pass !== null && typeof verified_pass !== "boolean") {
    throw new TraceAgentError("not a verdict", { path, place: "verified_pass", remedy: "Write true, false or null." });
  }
  const reward = asNumber(stored.reward);
  return {
    verified_pass: verified_pass === undefined && reward !== undefined ? isFullReward(reward) : verified_pass,
    grader: asString(stored.grader),
    grader_message: asString(stored.grader_message),
    reward,
    checks: objectsIn(stored.checks).map((check) => ({
      kind: (asString(check.kind) ?? "test") as GradeCheck["kind"],
      passed: check.passed === true,
      subject: asString(check.subject),
      covers: COVERAGES.find((name) => name === check.covers),
      output: asString(check.output),
    })),
    grader_output: asString(stored.grader_output),
    obstacle: OBSTACLES.find((name) => name === stored.obstacle),
    expected_calls: expectedCallsOf(stored.expected_calls, { path, place: "expected_calls" }),
    task: asString(stored.task),
    task_id: asId(stored.task_id),
    trial: asNumber(stored.trial),
    final_diff: asString(stored.final_diff),
    companions: asArray(stored.companions).map(String),
    ending: endingOf(stored.ending, path),
    run: runRecordOf(stored.run),
  };
}

function endingOf(stored: Json | undefined, path: string): Ending | undefined {
  if (stored === undefined || stored === null) return undefined;
  const status = ENDINGS.find((name) => name === asObject(stored)?.status);
  if (status) return { status, reason: asString(asObject(stored)?.reason) };
  throw new TraceAgentError("not an ending", {
    path,
    place: "ending.status",
    remedy: `Write one of ${ENDINGS.join(", ")}.`,
  });
}

function runRecordOf(stored: Json | undefined): RunRecord | undefined {
  const run = asObject(stored);
  if (!run) return undefined;
  return {
    agent: asString(run.agent) ?? "",
    model: asString(run.model),
    sandbox: asString(run.sandbox) ?? "",
    ended: (asString(run.ended) ?? "running") as RunRecord["ended"],
    failure: asString(run.failure),
  };
}

/** A sidecar's word wins over the trace's own. */
export function applySidecar(trace: Trace, sidecar: Sidecar): void {
  trace.task = sidecar.task ?? trace.task;
  trace.taskId = sidecar.task_id ?? trace.taskId;
  trace.trial = sidecar.trial ?? trace.trial;
  trace.finalDiff = sidecar.final_diff ?? trace.finalDiff;
  trace.ending = sidecar.ending ?? trace.ending;
  trace.agent ??= sidecar.run?.agent;
  trace.model ??= sidecar.run?.model;
  if (sidecar.expected_calls) trace.gold = goldOfCalls(sidecar.expected_calls);
  if (sidecar.verified_pass === undefined) return;
  // The same verdict from a second source keeps the detail that the first gave.
  const earlier = trace.grade?.passed === sidecar.verified_pass ? trace.grade : undefined;
  const checks = sidecar.checks ?? [];
  trace.grade = {
    passed: sidecar.verified_pass,
    reward: sidecar.reward ?? earlier?.reward,
    grader: sidecar.grader ?? earlier?.grader ?? "sidecar",
    message: sidecar.grader_message ?? earlier?.message,
    checks: earlier && earlier.checks.length >= checks.length ? earlier.checks : checks,
    output: sidecar.grader_output ?? earlier?.output,
    obstacle: sidecar.obstacle ?? earlier?.obstacle,
  };
}
