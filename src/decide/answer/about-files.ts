import { countBy, groupBy } from "../../support/collections.js";
import { counted, oneLine } from "../../support/text.js";
import { type Job, tryTool } from "../ask/job.js";
import { countIn } from "../ask/line-range.js";
import { fitted } from "./screen.js";

const USUAL_TOP = 10;
const WHOLE_FOLDER = /^(.*?)\/?\*\*\/\*$/;

export function wantsSizes({ wording: { concepts } }: Job): boolean {
  const has = concepts.has.bind(concepts);
  return has("SIZE") || has("BIGGEST") || has("SMALLEST") || (has("HOW_MANY") && has("LINE"));
}

/** The files that match: their sizes where those are asked for, a folder's contents, or else their names. */
export async function aboutFiles(job: Job, patterns: string[], room: number): Promise<string[] | undefined> {
  const { concepts, tokens } = job.wording;
  if (wantsSizes(job)) {
    const isByLines =
      concepts.has("LINE") || tokens.some(({ word }) => /long|short|lin[eh]|larg[oa]|cort|curt/.test(word));
    const sizes = { by: isByLines ? "lines" : "bytes", smallest_first: concepts.has("SMALLEST") || undefined } as const;
    const step = await tryTool(job, { tool: "glob_search", arguments: { patterns, ...sizes } });
    return step.fallback
      ? undefined
      : step.output.split("\n").slice(0, Math.min(room, 1 + (countIn(job.wording) ?? USUAL_TOP)));
  }
  const { paths, fallback } = await tryTool(job, { tool: "glob_search", arguments: { patterns } });
  if (fallback) return undefined;
  const folder = patterns.length === 1 ? WHOLE_FOLDER.exec(patterns[0] ?? "")?.[1] : undefined;
  const heading = `Found ${counted(paths.length, "file")}${folder ? ` in ${folder}` : ""}:`;
  if (paths.length < room) return [heading, ...paths];
  if (folder === undefined) return fitted([heading, ...packed(paths)], room);
  const start = folder ? folder.length + 1 : 0;
  const entries = [...countBy(paths, (path) => path.slice(0, path.indexOf("/", start) + 1 || undefined))];
  const lines = entries.map(([path, count]) => (path.endsWith("/") ? `${path} (${counted(count, "file")})` : path));
  const direct = entries.filter(([path]) => !path.endsWith("/")).length;
  return fitted([`${heading} ${direct} of its own, and ${counted(entries.length - direct, "folder")}`, ...lines], room);
}

/** The files of one folder share a line. */
function packed(paths: readonly string[]): string[] {
  const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);
  return [...groupBy(paths, folderOf).values()].map(([first = "", ...others]) =>
    oneLine([first, ...others.map((path) => path.slice(folderOf(path).length))].join(", "), 300),
  );
}
