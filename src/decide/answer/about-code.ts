import { groupBy } from "../../support/collections.js";
import { counted } from "../../support/text.js";
import { type Job, tryTool } from "../ask/job.js";
import { searchScope } from "../ask/targets.js";
import { runStep } from "../tools/run-step.js";
import { linesOf, quoted } from "./extract.js";
import { type Entry, kindOf, outlineOf } from "./outline.js";
import { soughtIn } from "./sought.js";

const HIT = /^(.+?):(\d+): (.*)$/;
const IMPORT = /^(?:import|from|export \{|export type \{|use|#include)\b|^\w+,$/;
const MOST_DEFINITIONS = 3;
const FILES_TRIED = 5;

/** Where some exact text stands: a name's definition with its lines, and then each file that has it. */
export async function aboutText(job: Job, terms: string[], room: number): Promise<string[] | undefined> {
  const step = await tryTool(job, { tool: "code_search", arguments: { terms, within: searchScope(job) } });
  if (step.fallback) return undefined;
  const hits = step.output.split("\n").flatMap((line) => {
    const [, path, , text = ""] = HIT.exec(line) ?? [];
    return path ? { path, line, isImport: IMPORT.test(text) } : [];
  });
  const { concepts } = job.wording;
  const wantsUses = (["USE", "CALLERS", "OCCUR", "GREP", "WHO"] as const).some((concept) => concepts.has(concept));
  const forUses = wantsUses
    ? Math.min(step.paths.length + 2, room - 4)
    : Math.min(step.paths.length + 3, Math.floor(room / 4));
  const defined = wantsUses ? [] : await definitionsOf(job, terms, step.paths, room - forUses);

  const left = room - defined.length - 2;
  const byFile = groupBy(hits, ({ path }) => path);
  const each = Math.max(1, Math.floor(left / step.paths.length));
  const uses = step.paths.slice(0, left).flatMap((path) => {
    const own = (byFile.get(path) ?? []).toSorted((a, b) => Number(a.isImport) - Number(b.isImport));
    return own.length > 0 ? own.slice(0, each).map(({ line }) => line) : path;
  });
  const unlisted = step.paths.length - left;
  return [
    ...defined,
    `Found ${terms.join(" or ")} in ${counted(step.paths.length, "file")}:`,
    ...uses,
    ...(unlisted > 0 ? [`… and ${counted(unlisted, "more file")}`] : []),
  ];
}

async function definitionsOf(
  job: Job,
  names: readonly string[],
  paths: readonly string[],
  room: number,
): Promise<string[]> {
  const found: { path: string; lines: string[]; entry: Entry; depth: number }[] = [];
  for (const path of paths.filter((each) => kindOf(each) === "code").slice(0, FILES_TRIED)) {
    // The search has already shown these files, so reading them again is no step of its own.
    const { output, fallback } = await runStep({ id: path, tool: "read_file", arguments: { path } }, job);
    const lines = linesOf(output);
    for (const entry of fallback ? [] : outlineOf(path, output)) {
      const isNamed = names.some((name) => name.split(".").at(-1) === entry.names[0]);
      if (isNamed) found.push({ path, lines, entry, depth: lines[entry.last - 1]?.search(/\S/) ?? 0 });
    }
  }
  const outermost = found
    .filter(({ depth }) => depth === Math.min(...found.map((each) => each.depth)))
    .slice(0, MOST_DEFINITIONS);
  return outermost.flatMap(({ path, lines, entry }) => quoted(path, lines, entry, Math.floor(room / outermost.length)));
}

/** The code that is most about a request's plain words. */
export async function aboutTopic(job: Job, room: number): Promise<string[] | undefined> {
  const { names, words } = soughtIn(job.wording);
  const terms = [...names, ...words];
  if (terms.length === 0) return undefined;
  const step = await tryTool(job, {
    tool: "code_search",
    arguments: { terms, within: searchScope(job), ranked: true },
  });
  const about = terms.map((term) => term.split("|")[0]).join(", ");
  return step.fallback
    ? undefined
    : [`The files most about ${about}, the likeliest first:`, ...step.output.split("\n")].slice(0, room);
}
