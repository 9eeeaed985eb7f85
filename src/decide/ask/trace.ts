import { createHash } from "node:crypto";
import type { Action, CallEvent } from "../../trace/events.js";
import type { Trace } from "../../trace/trace.js";
import type { AskResult, Step } from "../schema.js";

export const AGENT_NAME = "trace-agent ask";

/** What `ask` did, as a trace that `evaluateTrace` and `toAtif` take. */
export function traceOfAsk(result: AskResult): Trace {
  const { request, answer, steps, fallback, status, decision_reasoning } = result;
  return {
    id: `ask-${createHash("sha256").update(request).digest("hex").slice(0, 12)}`,
    format: "atif",
    agent: AGENT_NAME,
    task: request,
    events: [
      { type: "message", role: "user", text: request },
      { type: "reasoning", text: decision_reasoning },
      ...steps.filter((step) => step.status !== "skipped").map(callOf),
      { type: "message", role: "assistant", text: answer },
    ],
    ending: fallback ? { status: "error", reason: fallback.evidence } : { status: "completed", reason: status },
    sourcePath: "",
    warnings: [],
  };
}

function callOf(step: Step, at: number): CallEvent {
  const result = { text: step.output, isError: step.status === "error", exitCode: step.exit_code };
  const call = { name: step.tool, arguments: step.arguments };
  return { type: "call", by: "agent", id: `call-${at + 1}`, ...call, action: actionOf(step), result };
}

function actionOf({ tool, arguments: given, status, output, paths, command }: Step): Action {
  if (command) return { type: "shell", command: command.join(" ") };
  if (tool === "glob_search" || tool === "code_search") {
    return { type: "search", query: String(given.patterns ?? given.terms), paths: [] };
  }
  if (tool === "git_history") return { type: "search", query: `git ${given.show}`, paths: [] };
  if (tool === "test_runner") return { type: "housekeeping" };
  // A preview reads the file and changes nothing.
  if (tool !== "write_file" || status !== "ok") return { type: "read", paths };
  const kind = output.startsWith("--- /dev/null") ? "add" : "update";
  const diff = output.slice(output.indexOf("\n@@") + 1);
  return { type: "edit", changes: paths.map((path) => ({ path, kind, diff })) };
}
