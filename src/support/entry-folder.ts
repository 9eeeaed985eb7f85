import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { type FileContent, isDraft, statsOf, writeFile } from "./files.js";

const SUFFIX = ".trace-agent-cache";
const ENTRY_NAME = /^[0-9a-f]{40}\.trace-agent-cache(?:\.[0-9a-f]{8}\.tmp)?$/;
const CHECKSUM_LENGTH = 40;
const BLOCK_BYTES = 4096;
/** A draft that is older was left by a kill. */
const DRAFT_LIFE_MS = 3600_000;

export function isEntry(name: string): boolean {
  return ENTRY_NAME.test(name);
}

export function checksumOf(...parts: FileContent[]): string {
  return parts.reduce((hash, part) => hash.update(part), createHash("sha1")).digest("hex");
}

/** A cache on disk, which several processes may use at once. An entry's name is a checksum. */
export class EntryFolder {
  constructor(readonly path: string) {}

  /** Nothing for an entry that is absent, damaged, or was written under another name. */
  read(name: string): Buffer | undefined {
    const path = join(this.path, name + SUFFIX);
    let content: Buffer | undefined;
    try {
      const stored = readFileSync(path);
      const rest = stored.subarray(CHECKSUM_LENGTH);
      if (stored.toString("latin1", 0, CHECKSUM_LENGTH) === checksumOf(name, rest)) content = rest;
      utimesSync(path, new Date(), new Date());
    } catch {
      // It is absent, or in a folder that may only be read.
    }
    return content;
  }

  write(name: string, content: Buffer): void {
    writeFile(join(this.path, name + SUFFIX), Buffer.concat([Buffer.from(checksumOf(name, content)), content]));
  }

  /** Writes an entry that is named after its content, and gives that name. */
  add(content: Buffer): string {
    const name = checksumOf(content);
    this.write(name, content);
    return name;
  }

  /** Removes the entries that were used longest ago, until the rest fit. Other files are left alone. */
  trim(maxBytes: number): void {
    const names = statsOf(this.path) ? readdirSync(this.path).filter(isEntry) : [];
    const entries = names.flatMap((name) => {
      const { size = 0, mtimeMs = 0 } = statsOf(join(this.path, name)) ?? {};
      return isDraft(name) && Date.now() - mtimeMs < DRAFT_LIFE_MS ? [] : { name, size, mtimeMs };
    });
    let room = maxBytes;
    for (const { name, size } of entries.sort((a, b) => b.mtimeMs - a.mtimeMs)) {
      room -= Math.ceil(size / BLOCK_BYTES) * BLOCK_BYTES;
      if (room < 0) rmSync(join(this.path, name), { force: true });
    }
  }
}
