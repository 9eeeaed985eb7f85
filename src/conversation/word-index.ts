import { maxBy } from "../support/collections.js";
import { append } from "../support/memo.js";
import type { Moment } from "./moments.js";

/** What `holdsToken` won't split: a run of ASCII letters and digits. Any other letter stands alone. */
const KEY = /\w+|[^\0-\x7f]/g;
/** Up to this many texts, reading them all costs less than indexing them. */
const FEW_TEXTS = 100;
/** Up to this many searches read the texts themselves, as an index of long ones takes much memory. */
const FEW_SEARCHES = 32;

/** Narrows a search through the texts of a growing list, so that a long conversation is not read once per value. */
export class WordIndex<Item extends Moment> {
  private readonly byKey = new Map<string, Item[]>();
  private indexed = 0;
  private searches = 0;

  constructor(
    private readonly items: readonly Item[],
    private readonly textOf: (item: Item) => string,
  ) {}

  /** In order, every item whose text holds one of the tokens, and maybe others. */
  candidatesFor(tokens: readonly string[]): readonly Item[] {
    if (this.items.length <= FEW_TEXTS) return this.items;
    const keys = tokens.map((token): string[] => token.match(KEY) ?? []);
    if (++this.searches <= FEW_SEARCHES) {
      const holdsKeys = (text: string): boolean => keys.some((own) => own.every((key) => text.includes(key)));
      return this.items.filter((item) => holdsKeys(this.textOf(item)));
    }
    for (const item of this.items.slice(this.indexed)) {
      for (const key of new Set(this.textOf(item).match(KEY))) append(this.byKey, key, item);
    }
    this.indexed = this.items.length;
    const found = keys.flatMap((own) => {
      const lists = own.map((key) => this.byKey.get(key) ?? []);
      return maxBy(lists, (list) => -list.length) ?? this.items;
    });
    return [...new Set(found)].sort((a, b) => a.at - b.at);
  }
}
