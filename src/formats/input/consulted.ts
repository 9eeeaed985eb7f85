import { existsSync } from "node:fs";
import { isFolder, revisionOf, statsOf } from "../../support/files.js";

/** The files that a reading opened or looked for, each as it was beforehand. Null for one that can't be held to it. */
export type Consulted = [path: string, revision: string | null][];

/** A second write within one tick of the file system's clock leaves the same times. Some count only whole seconds. */
const TICK_MS = { fine: 20, coarse: 2000 };

let noting: Consulted | undefined;

/** To be called before a reader opens, lists or looks for `path`, so that a cached result ends when that changes. */
export function consult(path: string, isPipe = false): void {
  if (!noting || noting.some(([known]) => known === path)) return;
  const stats = statsOf(path);
  const isSettled = !stats || Date.now() - stats.ctimeMs > TICK_MS[stats.ctimeMs % 1000 === 0 ? "coarse" : "fine"];
  noting.push([path, isSettled && !isPipe ? revisionOf(stats) : null]);
}

export function isThere(path: string): boolean {
  consult(path);
  return existsSync(path);
}

export function isFolderThere(path: string): boolean {
  consult(path);
  return isFolder(path);
}

/** Gives the items, and notes in `consulted` what making them consulted. */
export function* noted<Item>(items: Iterable<Item>, consulted: Consulted): Generator<Item> {
  try {
    noting = consulted;
    for (const item of items) {
      noting = undefined;
      yield item;
      noting = consulted;
    }
  } finally {
    noting = undefined;
  }
}

export function isUnchanged(consulted: Consulted): boolean {
  return consulted.every(([path, revision]) => revision === revisionOf(statsOf(path)));
}
