import { statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { STDIN } from "../formats/input/bytes.js";
import { WHOLE_FILE_BYTES } from "../formats/input/limits.js";
import { canShare } from "../formats/read.js";
import { sum } from "../support/collections.js";
import type { Runner } from "../support/runner.js";
import type { FileOutcome } from "./evaluate-file.js";
import type { FileJob } from "./file-job.js";

/** Starting and warming a thread costs about as much as evaluating this many bytes. */
const BYTES_PER_THREAD = 32 << 20;
const MAX_DEFAULT_THREADS = 8;
/** Each share of a file scans all of it, so more shares gain little. */
const MAX_SHARES = 4;
const BYTES_PER_TASK = 4 << 20;
const USUAL_GZIP_RATIO = 4;

interface SizedJob {
  job: FileJob;
  bytes: number;
}

/** Spreads files over threads: `workers` of them, or as many as the input pays for. `here` runs this thread's part. */
export function onThreads(
  workers: number | undefined,
  here: Runner<FileJob, FileOutcome>,
): Runner<FileJob, FileOutcome> {
  return async (jobs, hooks) => {
    const sized = jobs.map((job) => ({ job, bytes: bytesOf(job.file.path) }));
    const total = sum(sized.map(({ bytes }) => bytes));
    const threads =
      workers ?? Math.min(availableParallelism(), MAX_DEFAULT_THREADS, Math.floor(total / BYTES_PER_THREAD));
    if (!(threads > 1) || Number.isNaN(total)) return here(jobs, hooks);
    const shared = new Set(sized.filter((each) => isWorthSharing(each, total / threads)));
    const shares = Math.min(threads, MAX_SHARES);
    const parts = sized.map((each) => (shared.has(each) ? sharesOf(each, shares) : [each]));
    const tasks = tasksOf(parts.flat(), Math.min(BYTES_PER_TASK, total / threads / 8));
    if (tasks.length <= 1) return here(jobs, hooks);

    const { runTasks } = await import("./thread-pool.js");
    const done = await runTasks(
      tasks,
      threads,
      here,
      ({ share }, outcome) => !share?.index && hooks?.onResult?.(outcome),
    );
    const outcomes: FileOutcome[] = [];
    let taken = 0;
    for (const [index, { length }] of parts.entries()) {
      const own = done.slice(taken, taken + length) as [FileOutcome, ...FileOutcome[]];
      taken += length;
      // How much of a damaged file counts depends on where the damage is, which one share alone may have seen.
      const isDamaged = length > 1 && own.some(({ error }) => error !== undefined);
      outcomes.push(...(isDamaged ? await here(jobs.slice(index, index + 1)) : [merged(own)]));
    }
    return outcomes;
  };
}

function isWorthSharing({ job, bytes }: SizedJob, bytesPerThread: number): boolean {
  // A report's folder is named after those before it in its file, so one thread must then see them all.
  if (job.settings.outputDir !== undefined || job.revisit) return false;
  return bytes > Math.max(WHOLE_FILE_BYTES, bytesPerThread / 2) && canShare(job.file.path);
}

/** About how many bytes there are to read. NaN for a pipe, which only this thread can read. */
function bytesOf(path: string): number {
  try {
    const stats = path === STDIN ? undefined : statSync(path);
    return stats?.isFile() ? stats.size * (/\.(?:gz|zst)$/.test(path) ? USUAL_GZIP_RATIO : 1) : Number.NaN;
  } catch {
    // The fault is reported when the file is read.
    return 0;
  }
}

/** Neighbouring small files travel together, as each message between threads has a cost. A large one goes alone. */
function tasksOf(jobs: readonly SizedJob[], maxBytes: number): FileJob[][] {
  const tasks: FileJob[][] = [];
  let room = -1;
  for (const { job, bytes } of jobs) {
    if (bytes > room) {
      tasks.push([]);
      room = maxBytes;
    }
    tasks.at(-1)?.push(job);
    room -= bytes;
  }
  return tasks;
}

function sharesOf({ job, bytes }: SizedJob, of: number): SizedJob[] {
  return Array.from({ length: of }, (_, index) => ({ job: { ...job, share: { index, of } }, bytes }));
}

function merged([first, ...others]: readonly [FileOutcome, ...FileOutcome[]]): FileOutcome {
  if (!others[0]?.results.length) return first;
  const inTurns = <Item>(listOf: (outcome: FileOutcome) => Item[]): Item[] =>
    listOf(first).flatMap((item, turn) => [item, ...others.flatMap((other) => listOf(other)[turn] ?? [])]);
  const consulted = first.consulted?.concat(...others.map((other) => other.consulted ?? []));
  return { results: inTurns(({ results }) => results), sketches: inTurns(({ sketches }) => sketches), consulted };
}
