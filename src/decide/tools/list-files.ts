import { createReadStream, statSync } from "node:fs";
import { join } from "node:path";
import picomatch from "picomatch";
import { sum } from "../../support/collections.js";
import { isSecretFile } from "../../support/secret-files.js";
import { counted } from "../../support/text.js";
import { DeadEnd } from "./dead-end.js";
import type { Workspace } from "./workspace.js";

export interface Found {
  output: string;
  paths: string[];
}

export const MOST_RESULTS = 200;
/** Matching time grows with each wildcard. */
const MOST_WILDCARDS = 6;
const LEAVES_WORKSPACE = /^[/~]|(?:^|\/)\.\.(?:\/|$)/;
const NEWLINE = 10;

export function matching(workspace: Workspace, patterns: readonly string[]): string[] {
  for (const pattern of patterns) {
    if (LEAVES_WORKSPACE.test(pattern)) throw new DeadEnd("denied", `${pattern} is outside the workspace`);
    if (pattern.split(/\*+/).length > MOST_WILDCARDS + 1) {
      throw new DeadEnd("empty_or_invalid", `${pattern} has more than ${MOST_WILDCARDS} wildcards`);
    }
  }
  const matches = picomatch([...patterns], { dot: true, nocase: true, noextglob: true });
  return workspace.files().filter((path) => matches(path));
}

export function listed(lines: string[], total: number): string {
  const more = total > MOST_RESULTS ? [`[… ${total - MOST_RESULTS} more …]`] : [];
  return [...lines.slice(0, MOST_RESULTS), ...more].join("\n");
}

export async function globSearch(
  workspace: Workspace,
  { patterns, by, smallest_first }: { patterns: string[]; by?: "bytes" | "lines"; smallest_first?: boolean },
): Promise<Found> {
  const paths = matching(workspace, patterns);
  if (paths.length === 0) throw new DeadEnd("empty_or_invalid", `no file matches ${patterns.join(" or ")}`);
  if (!by) return { output: listed(paths, paths.length), paths };
  const files = [];
  for (const path of paths) {
    const absolute = join(workspace.root, path);
    files.push({ path, bytes: statSync(absolute).size, lines: isSecretFile(path) ? 0 : await linesIn(absolute) });
  }
  files.sort((a, b) => (smallest_first ? a[by] - b[by] : b[by] - a[by]));
  const total = { bytes: sum(files.map(({ bytes }) => bytes)), lines: sum(files.map(({ lines }) => lines)) };
  const all = files.length > 1 ? [`${counted(files.length, "file")}: ${sizeText(total)}`] : [];
  const lines = files.map((file) => `${file.path}: ${sizeText(file)}`);
  return { output: [...all, listed(lines, files.length)].join("\n"), paths: files.map(({ path }) => path) };
}

function sizeText({ bytes, lines }: { bytes: number; lines: number }): string {
  const rounded =
    bytes < 1024
      ? ""
      : bytes < 1024 ** 2
        ? ` (${(bytes / 1024).toFixed(1)} KiB)`
        : ` (${(bytes / 1024 ** 2).toFixed(1)} MiB)`;
  return `${lines > 0 ? `${counted(lines, "line")}, ` : ""}${counted(bytes, "byte")}${rounded}`;
}

/** None for a binary file. */
async function linesIn(absolute: string): Promise<number> {
  let [count, last] = [0, NEWLINE];
  for await (const chunk of createReadStream(absolute) as AsyncIterable<Buffer>) {
    if (chunk.includes(0)) return 0;
    for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) count++;
    last = chunk.at(-1) ?? last;
  }
  return count + Number(last !== NEWLINE);
}
