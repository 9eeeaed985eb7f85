import { open, stat } from "node:fs/promises";
import type { LineRange } from "../schema.js";
import { DeadEnd } from "./dead-end.js";
import type { Place, Workspace } from "./workspace.js";

export interface FileText {
  text: string;
  /** The file's whole size, which may be more than was read. */
  bytes: number;
}

/** The start of a text file, up to `maxBytes`. */
export async function readStart({ path, absolute }: Place, maxBytes: number): Promise<FileText> {
  const stats = await stat(absolute).catch(() => undefined);
  if (!stats) throw new DeadEnd("empty_or_invalid", `${path} does not exist in the workspace`);
  if (!stats.isFile()) throw new DeadEnd("empty_or_invalid", `${path || "."} is not a file`);
  const file = await open(absolute);
  const start = Buffer.alloc(Math.min(stats.size, maxBytes));
  await file.read(start, 0, start.length, 0).finally(() => file.close());
  if (start.includes(0)) throw new DeadEnd("empty_or_invalid", `${path} is not UTF-8 text`);
  return { text: start.toString(), bytes: stats.size };
}

export async function readFile(
  workspace: Workspace,
  given: string,
  range?: LineRange,
): Promise<{ output: string; paths: string[]; first_line?: number }> {
  const place = workspace.admit(given, "to read");
  const { maxFileBytes } = workspace.policy;
  const { text, bytes } = await readStart(place, maxFileBytes);
  if (bytes === 0) throw new DeadEnd("empty_or_invalid", `${place.path} is empty`);
  const cut = bytes > maxFileBytes ? `\n[… truncated: the first ${maxFileBytes} of ${bytes} bytes …]` : "";
  if (!range) return { output: text + cut, paths: [place.path] };
  const lines = text.replace(/\n$/, "").split("\n");
  const [from = 1, to = 1] = range.map((line) => (line < 0 ? Math.max(1, lines.length + 1 + line) : line));
  if (cut && (range[0] < 0 || to >= lines.length)) {
    throw new DeadEnd("unavailable", `those lines of ${place.path} lie past the limit of ${maxFileBytes} bytes`);
  }
  const chosen = lines.slice(Math.max(0, from - 1), to);
  if (chosen.length === 0) {
    throw new DeadEnd("empty_or_invalid", `${place.path} has no such lines: it has ${lines.length}`);
  }
  return { output: chosen.join("\n"), paths: [place.path], first_line: Math.max(1, from) };
}
