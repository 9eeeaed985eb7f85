import { remembered } from "../../support/memo.js";
import { SPELLINGS } from "../languages/english-words.js";

/** A number, split from a short unit that follows it, or a run of letters and digits. */
export const WORD =
  /\d{1,24}(?:,\d{3}){0,4}(?:\.\d{1,8})?(?=[a-zA-Z]{0,6}(?![\p{L}\d]))|[\p{L}\d]+(?:['’][a-z]{1,2})?/gu;

export const NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");

const SAME_WORDS = new Map([
  // "One" is more often a pronoun than a number.
  ...NUMBER_WORDS.map((word, number) => [word, word === "one" ? word : String(number)] as const),
  ...Object.entries(SPELLINGS),
]);
const PUNCTUATED_NUMBER = /^\d+[,.]/;
const SUFFIX = /(?<=.{3})(?:ations?|ing|ed|es|e|s)$/;
const DOUBLED_END = /(.)\1$/;
const APOSTROPHE = /['’]/;

/** One spelling for a word's forms: lower case, singular, a number without separators. */
export const normalWord = remembered((raw): string => {
  if (PUNCTUATED_NUMBER.test(raw)) return String(Number(raw.replaceAll(",", "")));
  const word = raw.toLowerCase();
  const apostrophe = word.search(APOSTROPHE);
  if (apostrophe > 0) return word.endsWith("t") ? "not" : word.slice(0, apostrophe);
  return SAME_WORDS.get(word) ?? (word.length > 3 && word.endsWith("s") ? word.slice(0, -1) : word);
});

export function wordsOf(text: string): string[] {
  return text.match(WORD)?.map(normalWord) ?? [];
}

/** Folds `cancelled`, `cancels` and `cancellation` into one word. The weights of stored graphs are keyed by it. */
export const stem = remembered((word): string => word.toLowerCase().replace(SUFFIX, "").replace(DOUBLED_END, "$1"));

/** How a word's relatives begin, for a search of text: its stem, less an ending that they drop, as `bag` of `baggage`. */
export function sharedStart(word: string): string {
  return stem(word)
    .replace(/(?<=.{3})(?:ag|y)$/, "")
    .replace(DOUBLED_END, "$1");
}
