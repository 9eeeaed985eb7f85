import { literally } from "../../support/text.js";
import type { Grade } from "../../trace/trace.js";
import { stem } from "../../workspace/paths.js";
import { baseName } from "../../workspace/shell/arguments.js";
import { framesIn, reasonIn } from "../../workspace/tests/failure-reports.js";
import type { WorkspaceIndex } from "../../workspace/workspace.js";
import type { TestResults } from "./test-results.js";

const MISSING_PROGRAM = /^(?:.*[:\s])?([\w.+-]+): (?:command )?not found$/gm;
const MACHINE_FAULT =
  /^.*(?:Could not resolve|Failed to (?:connect|fetch|download)|Temporary failure (?:in name res|resolving)|Network is unreachable|Could not get lock|No space left on device|error sending request|Unable to fetch some archives|No matching distribution found).*$/im;
const CHANGES_NETWORK =
  /\b(?:iptables|ufw|nft|ip (?:route|link) (?:add|del|set))\b|(?:>|tee|-i)[^\n;&|]{0,80}\/etc\/(?:resolv\.conf|hosts|nsswitch|apt\/)/;
const REMOVES = /\b(?:rm|mv|uninstall|remove|purge|chmod|ln)\b[^\n;&|]*/g;
const CHANGES_PACKAGES = /\b(?:install|uninstall|remove|purge|upgrade)\b[^\n;&|]*/g;
const THIRD_PARTY = /(?:(?:site|dist)-packages|node_modules)\/([\w-]+)/;
const STANDARD_LIBRARY = /\/lib\/python[\d.]+\/(?!(?:site|dist)-packages)|^<|^node:/;
const FAILS_TO_LOAD = /^(?:Import|ModuleNotFound|Attribute|OS)Error\b/;
const FAULT_IN_CODE = /^(?:Syntax|Indentation|Name|Type)Error\b/;
const NAME_IN_ERROR = /['`]([\w./-]{4,})['`]|\b(\w{4,})\(\)/g;
const BUILT_IN_TYPE = /^(?:NoneType|list|dict|tuple|float|bytes|bool)$/;

/**
 * The line which shows that the grader's tests never ran, for a reason that the agent didn't cause.
 * This takes a failure off the agent's record, so any sign of the agent's hand in it rules it out.
 */
export function graderFault(
  grade: Grade,
  { abort, passedCount, failed }: TestResults,
  workspace: WorkspaceIndex,
): string | undefined {
  if (grade.obstacle === "grader failed" && !grade.output?.trim() && passedCount + failed.length === 0)
    return grade.message ?? "the grader reports a fault of its own";
  if (abort === undefined) return undefined;
  const frames = framesIn(abort).filter((path) => !STANDARD_LIBRARY.test(path));
  const isInCode = frames.length > 0 && /^(?:E {2,}|\w+Error\b)/m.test(abort);
  return isInCode ? faultInCode(reasonIn(abort), frames, workspace) : faultInSetUp(abort, workspace);
}

function faultInSetUp(log: string, workspace: WorkspaceIndex): string | undefined {
  const { task = "", edits } = workspace;
  const commands = commandsOf(workspace);
  if (CHANGES_NETWORK.test(commands)) return undefined;
  const [line, program = ""] = [...log.matchAll(MISSING_PROGRAM)].at(-1) ?? [];
  const outage = MACHINE_FAULT.exec(log)?.[0];
  if (line === undefined) return /\b(?:localhost|127\.0\.0\.1)\b/.test(outage ?? "") ? undefined : outage;
  const wasRemoved = commands.match(REMOVES)?.some((command) => mentions(command, program));
  const wasTheTask = mentions(task, program) || edits.some(({ path }) => stem(path) === program);
  return wasRemoved || (wasTheTask && !outage) ? undefined : line.replace(/^.*: line \d+: /, "");
}

function faultInCode(line: string, frames: readonly string[], workspace: WorkspaceIndex): string | undefined {
  const { task = "", edits, finalChanges } = workspace;
  const changes = finalChanges.length > 0 ? finalChanges : edits;
  const isChanged = (frame: string): boolean =>
    changes.some(({ path }) => `/${frame}`.endsWith(`/${path}`) || path.endsWith(`/${frame}`));
  if (frames.some(isChanged)) return undefined;

  const innermost = frames.at(-1) ?? "";
  const library = THIRD_PARTY.exec(innermost)?.[1];
  if (library) {
    // A patch is graded in a fresh environment, so what its run installed can't matter there.
    const installs = finalChanges.length > 0 ? [] : (commandsOf(workspace).match(CHANGES_PACKAGES) ?? []);
    const isTouched = [task, ...installs].some((text) => mentions(text, library));
    return FAILS_TO_LOAD.test(line) && !isTouched && !namesTheWork(line, workspace) ? line : undefined;
  }
  const isGradersOwn = frames.every((frame) => /^(?:\.\.)?\/tests\//.test(frame) || THIRD_PARTY.test(frame));
  return isGradersOwn && FAULT_IN_CODE.test(line) && !namesTheWork(line, workspace) ? line : undefined;
}

/** Whether an error names something that the task asks for, or that the run wrote or removed. */
function namesTheWork(line: string, { task = "", edits, finalChanges }: WorkspaceIndex): boolean {
  const work = [task, ...[...edits, ...finalChanges].flatMap(({ path, diff }) => [baseName(path), diff ?? ""])];
  return [...line.matchAll(NAME_IN_ERROR)]
    .map(([, quoted, called]) => quoted ?? called ?? "")
    .some((name) => !BUILT_IN_TYPE.test(name) && work.some((text) => mentions(text, name)));
}

function commandsOf({ steps }: WorkspaceIndex): string {
  return steps.map(({ action }) => action).join("\n");
}

function mentions(text: string, name: string): boolean {
  return new RegExp(`(?<!\\w)${literally(name)}(?!\\w)`, "i").test(text);
}
