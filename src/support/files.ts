import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, realpathSync, renameSync, rmSync, type Stats, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { fileError, TraceAgentError } from "./errors.js";

export type FileContent = string | Uint8Array;

const STANDARD_STREAM = /^\/dev\/(?:std(?:out|err)|fd\/\d+)$/;
const processTag = randomBytes(4).toString("hex");

/** Where a file is drafted before it takes its name. */
export function draftPath(path: string): string {
  return `${path}.${processTag}.tmp`;
}

/** A kill can leave a draft behind. */
export function isDraft(name: string): boolean {
  return /\.[0-9a-f]{8}\.tmp$/.test(name);
}

/** Nothing where the path leads nowhere, for whatever reason. */
export function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function isFolder(path: string): boolean {
  return statsOf(path)?.isDirectory() === true;
}

/** The same for every path to one file: through a link, or in another letter case. */
function identityOf(path: string): string | undefined {
  return statsOf(path)?.isFile() ? realpathSync.native(path) : undefined;
}

/** Makes a check that refuses an output path where it leads to one of `inputs`. */
export function inputGuard(inputs: Iterable<string | undefined>, remedy: string): (path: string) => void {
  let read: Set<string | undefined> | undefined;
  return (path) => {
    const identity = identityOf(path);
    if (identity === undefined) return;
    read ??= new Set(Array.from(new Set(inputs), (input) => input && identityOf(input)));
    if (read.has(identity)) throw new TraceAgentError("the output would overwrite this input", { path, remedy });
  };
}

/**
 * Writes files whole or not at all. All are drafted before any is renamed into place,
 * so a full disk or a kill leaves the earlier versions as they were.
 */
export function writeFiles(files: Iterable<readonly [path: string, content: FileContent]>): void {
  const drafted: string[] = [];
  const folders = new Set<string>();
  let current = "";
  try {
    for (const [path, content] of files) {
      current = path;
      // A device or a pipe, such as /dev/stdout, must stay what it is. A folder fails here, before any renaming.
      if (STANDARD_STREAM.test(path) || statsOf(path)?.isFile() === false) {
        writeFileSync(path, content, { flag: "a" });
        continue;
      }
      if (!folders.has(dirname(path))) mkdirSync(dirname(path), { recursive: true });
      folders.add(dirname(path));
      drafted.push(path);
      writeFileSync(draftPath(path), content);
    }
    for (current of drafted) renameSync(draftPath(current), current);
  } catch (error) {
    for (const path of drafted) rmSync(draftPath(path), { force: true });
    throw fileError(error, current);
  }
}

export function writeFile(path: string, content: FileContent): void {
  writeFiles([[path, content]]);
}

/** A file that ships with the package, such as `dist/worker.js`, whether the caller runs from source or bundled. */
export function packageFile(relativePath: string): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, "package.json")) && dirname(folder) !== folder) folder = dirname(folder);
  return join(folder, relativePath);
}

/** Changes with any write, even one that puts the size and the modification time back. It holds on one machine only. */
export function revisionOf(stats: Stats | undefined): string {
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : "absent";
}
