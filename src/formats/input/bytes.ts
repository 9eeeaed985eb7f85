import { closeSync, mkdtempSync, openSync, readFileSync, readSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { errorCode, fileError } from "../../support/errors.js";
import { consult } from "./consulted.js";
import { inUtf8 } from "./encoding.js";
import { CHUNK_BYTES, WHOLE_FILE_BYTES } from "./limits.js";
import { gunzipWhole, isGzip, isZstd, unpackChunks } from "./unpack.js";

export const STDIN = "-";

/** Starts a pass over a file's content, unpacked and in UTF-8. */
export type Content = () => Iterable<Buffer>;

export function openContent(path: string): Content {
  try {
    const isPipe = path === STDIN || !isReplayable(path);
    consult(path, isPipe);
    const file = isPipe ? spool(path) : path;
    if (statSync(file).size <= WHOLE_FILE_BYTES) {
      const stored = readFileSync(file);
      const unpacked = isGzip(stored) ? gunzipWhole(stored, path) : stored;
      if (unpacked && !isZstd(unpacked)) {
        const whole = [...inUtf8([unpacked])];
        return () => whole;
      }
    }
    return () => decoded(rawChunks(file), path);
  } catch (error) {
    consult(path);
    throw fileError(error, path);
  }
}

/** One pass that hands on a pipe's bytes as they arrive, so that a caller can answer line by line. */
export function streamContent(path: string): Iterable<Buffer> {
  return path === STDIN ? decoded(rawChunks(path), path) : openContent(path)();
}

function isReplayable(path: string): boolean {
  const stats = statSync(path);
  return stats.isFile() || stats.isDirectory();
}

function* decoded(raw: Generator<Buffer>, path: string): Generator<Buffer> {
  const first = raw.next();
  if (first.done) return;
  const all = (function* (): Generator<Buffer> {
    yield first.value;
    yield* raw;
  })();
  try {
    const packing = isGzip(first.value) ? "gzip" : isZstd(first.value) && "zstd";
    yield* inUtf8(packing ? unpackChunks(all, path, packing) : all);
  } finally {
    raw.return(undefined);
  }
}

function* rawChunks(path: string): Generator<Buffer> {
  let descriptor = 0;
  try {
    if (path !== STDIN) descriptor = openSync(path, "r");
    let free = Buffer.alloc(0);
    for (;;) {
      if (free.length < CHUNK_BYTES / 16) free = Buffer.allocUnsafe(CHUNK_BYTES);
      const length = readWaiting(descriptor, free);
      if (length === 0) return;
      yield free.subarray(0, length);
      free = free.subarray(length);
    }
  } catch (error) {
    throw fileError(error, path);
  } finally {
    if (descriptor !== 0) closeSync(descriptor);
  }
}

const PIPE_POLL_MS = 1;

/** A non-blocking stdin reports "try again" while it is empty, and Windows reports its end as an error. */
function readWaiting(descriptor: number, into: Buffer): number {
  for (;;) {
    try {
      return readSync(descriptor, into);
    } catch (error) {
      if (errorCode(error) === "EOF") return 0;
      if (errorCode(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PIPE_POLL_MS);
    }
  }
}

const spooled = new Map<string, string>();

/** Readers make more than one pass, so a pipe is first copied to a private temporary file. */
function spool(path: string): string {
  const known = spooled.get(path);
  if (known) return known;
  const folder = mkdtempSync(join(tmpdir(), "trace-agent-input-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  const file = join(folder, "input");
  const descriptor = openSync(file, "w", 0o600);
  try {
    for (const chunk of rawChunks(path)) writeFileSync(descriptor, chunk);
  } finally {
    closeSync(descriptor);
  }
  spooled.set(path, file);
  return file;
}
