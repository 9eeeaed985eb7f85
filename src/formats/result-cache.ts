import manifest from "../../package.json" with { type: "json" };
import { checksumOf, EntryFolder } from "../support/entry-folder.js";
import { TraceAgentError } from "../support/errors.js";
import { packageFile, revisionOf, statsOf } from "../support/files.js";
import { maskSecrets } from "../support/secrets.js";
import { type Consulted, isUnchanged, noted } from "./input/consulted.js";

export interface ResultCacheOptions {
  /**
   * A folder that keeps each file's analysis, so that a file that has not changed is not read again.
   * It is not used with `showSecrets`, a judge, or rules or formats that are code.
   */
  resultCache?: string;
  /** The most that the folder may hold, in megabytes (default: 512). */
  resultCacheSize?: number;
}

const DEFAULT_MEGABYTES = 512;

export function openResultCache({ resultCache, resultCacheSize }: ResultCacheOptions): ResultCache | undefined {
  if (resultCache === undefined) return undefined;
  if (resultCache === "" || statsOf(resultCache)?.isDirectory() === false) {
    const remedy = "Give --result-cache a folder, which may be new.";
    throw new TraceAgentError("the result cache is not a folder", { path: resultCache, remedy });
  }
  return new ResultCache(new EntryFolder(resultCache), resultCacheSize ?? DEFAULT_MEGABYTES);
}

/** What was made of files, for as long as those files and this program stay the same. */
export class ResultCache {
  // Builds of one version differ too.
  private readonly maker = [manifest.version, revisionOf(statsOf(packageFile("dist/index.js"))), process.cwd()];

  constructor(
    readonly entries: EntryFolder,
    private readonly megabytes: number,
  ) {}

  /** `key` is all else that the value depends on, as plain data. */
  get<Value>(key: unknown): Value | undefined {
    const entry = this.entries.read(this.nameOf(key));
    const [consulted, value]: [Consulted?, Value?] = entry ? JSON.parse(entry.toString()) : [];
    return consulted && isUnchanged(consulted) ? value : undefined;
  }

  /** A value in which a secret shows, as in a file's name, is not kept. */
  set(key: unknown, value: unknown, consulted: Consulted): void {
    if (consulted.some(([, revision]) => revision === null)) return;
    const text = JSON.stringify([consulted, value]);
    if (maskSecrets(text) === text) this.entries.write(this.nameOf(key), Buffer.from(text));
  }

  /** The items that were kept, if `isUsable`. Else those of `fresh`, which are kept once it has ended without a fault. */
  *through<Item>(key: unknown, fresh: Iterable<Item>, isUsable?: (item: Item) => boolean): Generator<Item> {
    const known = this.get<Item[]>(key);
    if (known && (!isUsable || known.every(isUsable))) return yield* known;
    const [items, consulted]: [Item[], Consulted] = [[], []];
    for (const item of noted(fresh, consulted)) {
      items.push(item);
      yield item;
    }
    this.set(key, items, consulted);
  }

  trim(): void {
    this.entries.trim(this.megabytes * 1e6);
  }

  private nameOf(key: unknown): string {
    return checksumOf(JSON.stringify([this.maker, key]));
  }
}
