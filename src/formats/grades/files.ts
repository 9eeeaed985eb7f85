import { readdirSync } from "node:fs";
import { join } from "node:path";
import { asObject, type JsonObject } from "../../support/json.js";
import { compareText, plainText } from "../../support/text.js";
import { openContent } from "../input/bytes.js";
import { consult, isThere } from "../input/consulted.js";
import { readJson } from "../input/text.js";

const MEGABYTE = 1 << 20;
const HEAD_BYTES = MEGABYTE;
const TAIL_BYTES = 3 * MEGABYTE;

/** A grader's file that is missing or half written says nothing. */
export function attempt<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** The path of a file in `folder`, which may have been gzipped. */
export function fileIn(folder: string, name: string): string | undefined {
  return [name, `${name}.gz`].map((each) => join(folder, each)).find((path) => isThere(path));
}

export function objectIn(folder: string, name: string): JsonObject | undefined {
  const path = fileIn(folder, name);
  return path === undefined ? undefined : attempt(() => asObject(readJson(path)));
}

export function namesIn(folder: string): string[] {
  consult(folder);
  return attempt(() => readdirSync(folder).sort(compareText)) ?? [];
}

/** Streams a log, and keeps its first megabyte and its last three, without colour. */
export function readLog(path: string | undefined, warn?: (text: string) => void): string | undefined {
  if (path === undefined) return undefined;
  const [head, tail]: [Buffer[], Buffer[]] = [[], []];
  let [size, tailSize] = [0, 0];
  try {
    for (const chunk of openContent(path)()) {
      const room = Math.max(0, HEAD_BYTES - size);
      size += chunk.length;
      if (room > 0) head.push(chunk.subarray(0, room));
      tail.push(chunk.subarray(room));
      tailSize += Math.max(0, chunk.length - room);
      while (tailSize - (tail[0]?.length ?? 0) > TAIL_BYTES) tailSize -= tail.shift()?.length ?? 0;
    }
  } catch {
    warn?.(`${path} could not be read to its end`);
  }
  const isCut = size > HEAD_BYTES + TAIL_BYTES;
  if (isCut) warn?.(`${path} is over 4 MB, so only its first megabyte and its last three are read`);
  const end = Buffer.concat(tail).subarray(-TAIL_BYTES);
  return plainText(Buffer.concat([...head, Buffer.from(isCut ? "\n" : ""), end]).toString());
}
