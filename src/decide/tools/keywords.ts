import { stem } from "../../conversation/text/words.js";
import { fold } from "../../request/wording/lexicon.js";
import { unique } from "../../support/collections.js";
import { memo } from "../../support/memo.js";

const WORD = /\p{Lu}{2,}(?!\p{Ll})|\p{Lu}?\p{Ll}+|\d{2,}/gu;
const START = 5;
const MOST_KNOWN = 100_000;

const stems = new Map<string, string>();

/** The stems of a text's words. A name such as `retryAfterMs` is three words. */
export function keywordsOf(text: string): string[] {
  if (stems.size > MOST_KNOWN) stems.clear();
  return (text.match(WORD) ?? []).map((word) => memo(stems, word, () => stem(fold(word).replace(/ies$/, "y"))));
}

/** One thing that a request speaks of, as the stems that could stand for it. */
export type Topic = string[];

/** A term lists its other spellings between bars, as in `senha|password`. */
export function topicsOf(terms: readonly string[]): Topic[] {
  return terms.map((term) => unique(keywordsOf(term))).filter((topic) => topic.length > 0);
}

/** 1 for the same stem. A shared start is worth half: it joins `compress` to `compression`, and to `compressão`. */
export function likeness(topic: Topic, keyword: string): number {
  if (topic.includes(keyword)) return 1;
  return keyword.length >= START && topic.some((own) => own.startsWith(keyword.slice(0, START))) ? 0.5 : 0;
}

export function bestLikeness(topic: Topic, keywords: readonly string[]): number {
  return keywords.reduce((best, keyword) => Math.max(best, likeness(topic, keyword)), 0);
}
