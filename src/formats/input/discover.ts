import { readdirSync, realpathSync, statSync } from "node:fs";
import { join, normalize } from "node:path";
import { isEntry } from "../../support/entry-folder.js";
import { fileError } from "../../support/errors.js";
import { isDraft, statsOf } from "../../support/files.js";
import { compareText } from "../../support/text.js";
import { STDIN } from "./bytes.js";
import { consult } from "./consulted.js";

export interface DiscoveredFile {
  /** As reached from the input. */
  path: string;
  /** Named by the user, rather than met in a folder. Such a file must be a trace. */
  named: boolean;
}

const SKIPPED_FOLDERS = new Set([".git", "node_modules"]);

/** The files under `inputs`, in a fixed order. A path that is reached twice counts once. */
export function discoverFiles(inputs: readonly string[]): DiscoveredFile[] {
  const files = new Map<string, DiscoveredFile>();
  const folders = new Set<string>();

  const add = (key: string, file: DiscoveredFile): void => {
    const known = files.get(key);
    if (known) known.named ||= file.named;
    else files.set(key, file);
  };
  const walk = (folder: string): void => {
    const real = realpathSync.native(folder);
    if (folders.has(real)) return;
    folders.add(real);
    consult(folder);
    for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) => compareText(a.name, b.name))) {
      const path = join(folder, entry.name);
      const kind = entry.isSymbolicLink() ? statsOf(path) : entry;
      if (kind?.isDirectory() && !SKIPPED_FOLDERS.has(entry.name)) walk(path);
      else if (kind?.isFile() && !isDraft(entry.name) && !isEntry(entry.name))
        add(join(real, entry.name), { path, named: false });
    }
  };

  for (const input of inputs) {
    try {
      const stats = input === STDIN ? undefined : statSync(input);
      if (stats?.isDirectory()) walk(input);
      else add(stats?.isFile() ? realpathSync.native(input) : normalize(input), { path: input, named: true });
    } catch (error) {
      throw fileError(error, input);
    }
  }
  return [...files.values()];
}
