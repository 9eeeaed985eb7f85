import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { revisionOf, statsOf } from "../../support/files.js";

/** What every machine that shares a file sees of it. Null for a file that is not there. */
export type Stamp = { size: number; modified: number } | null;

export function digest(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 32);
}

export function stampOf(path: string): Stamp {
  const stats = statsOf(path);
  return stats ? { size: stats.size, modified: Math.floor(stats.mtimeMs) } : null;
}

export function fileRevision(path: string): string {
  const stats = statsOf(path);
  // An empty file is most often the shell's, made anew for this command's own output.
  return stats?.isFile() && stats.size > 0 ? `${path} ${revisionOf(stats)}` : "";
}

export function folderRevision(folder: string): string {
  try {
    const revisions = readdirSync(folder).map((name) => fileRevision(join(folder, name)));
    return digest(revisions.filter(Boolean).sort());
  } catch {
    // Of a folder that can't be listed, nothing can be taken as unchanged.
    return String(Math.random());
  }
}
