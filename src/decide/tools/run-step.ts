import { errorCode, fileError, TraceAgentError } from "../../support/errors.js";
import { maskSecretsIn } from "../../support/secrets.js";
import type { Fallback, GraphAction, Step } from "../schema.js";
import { DeadEnd } from "./dead-end.js";
import { gitHistory } from "./git-history.js";
import { globSearch } from "./list-files.js";
import { rankedSearch } from "./ranked-search.js";
import { readFile } from "./read-file.js";
import { codeSearch } from "./search.js";
import { runCheck } from "./test-runner.js";
import type { Workspace } from "./workspace.js";
import { changeFile } from "./write-file.js";

export interface StepContext {
  workspace: Workspace;
  /** Whether `write_file` writes, or only shows its diff. */
  write: boolean;
  /** The files that earlier steps found, for a `read_file` with no path. */
  found?: string[];
}

type Outcome = Omit<Step, "id" | "tool" | "arguments">;

const MOST_FILES_READ = 8;

export function stepOf({ id, tool, arguments: given }: GraphAction, outcome: Outcome): Step {
  return maskSecretsIn({ id, tool, arguments: JSON.parse(JSON.stringify(given)), ...outcome });
}

/** Uses one tool, within the policy. A dead end comes back as a step with its evidence, and secrets come back masked. */
export async function runStep(action: GraphAction, context: StepContext): Promise<Step> {
  const { timeoutSeconds, allowedTools } = context.workspace.policy;
  const seconds = Math.min(action.timeout_seconds ?? timeoutSeconds, timeoutSeconds);
  try {
    if (!allowedTools.includes(action.tool)) throw new DeadEnd("denied", `the policy does not allow ${action.tool}`);
    return stepOf(action, await useTool(action, context, seconds));
  } catch (error) {
    const fallback = fallbackFor(error, action, seconds);
    return stepOf(action, { status: "error", output: fallback.evidence, paths: [], fallback });
  }
}

async function useTool(action: GraphAction, context: StepContext, seconds: number): Promise<Outcome> {
  const { workspace, write } = context;
  switch (action.tool) {
    case "read_file": {
      const { path, lines } = action.arguments;
      return { status: "ok", ...(await (path === undefined ? readFound(context) : readFile(workspace, path, lines))) };
    }
    case "glob_search":
      return { status: "ok", ...(await globSearch(workspace, action.arguments)) };
    case "code_search": {
      const search = action.arguments.ranked ? rankedSearch : codeSearch;
      return {
        status: "ok",
        ...(await search(workspace, action.arguments, AbortSignal.timeout(Math.ceil(seconds * 1000)))),
      };
    }
    case "git_history":
      return { status: "ok", ...(await gitHistory(workspace, action.arguments, seconds)) };
    case "trace_eval":
      return { status: "ok", ...(await import("./trace-eval.js")).traceEval(workspace, action.arguments) };
    case "test_runner":
      return runCheck(workspace, action.arguments, seconds);
    case "write_file":
      return { status: write ? "ok" : "previewed", ...(await changeFile(workspace, action.arguments, write)) };
  }
}

async function readFound({ workspace, found = [] }: StepContext): Promise<{ output: string; paths: string[] }> {
  const attempts = await Promise.allSettled(found.slice(0, MOST_FILES_READ).map((path) => readFile(workspace, path)));
  const read = attempts.flatMap((attempt) => (attempt.status === "fulfilled" ? [attempt.value] : []));
  if (read.length === 0) throw new DeadEnd("empty_or_invalid", "the earlier steps found no file that can be read");
  const more = found.length > read.length ? [`[… ${found.length - read.length} more found, and not read …]`] : [];
  const sections = read.map(({ output, paths }) => `==> ${paths[0]} <==\n${output}`);
  return { output: [...sections, ...more].join("\n"), paths: read.flatMap(({ paths }) => paths) };
}

function fallbackFor(error: unknown, { tool }: GraphAction, seconds: number): Fallback {
  if (error instanceof DeadEnd) return error.fallback;
  if (error instanceof Error && error.name === "TimeoutError") {
    return { kind: "execution_failed", evidence: `${tool} timed out after ${seconds} s` };
  }
  if (!(error instanceof TraceAgentError) && !errorCode(error)) throw error;
  return { kind: "unavailable", evidence: `${tool}: ${fileError(error, "").problem}` };
}
