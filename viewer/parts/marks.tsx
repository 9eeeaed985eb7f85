import type { ComponentChildren } from "preact";
import { spellingsOf } from "../../src/conversation/values/mentions.js";

const SPECIAL_IN_PATTERN = /[\\^$.*+?()[\]{}|]/g;
const escaped = (text: string): string => text.replace(SPECIAL_IN_PATTERN, "\\$&");

/** Finds some text in any case, also within a word. */
export function textPattern(text: string): RegExp {
  return new RegExp(`(${escaped(text)})`, "iu");
}

/** Finds a value as a whole, so that "5" is not found in "51", and as people reword it, as "May 27" for a date. */
export function valuePattern(value: string): RegExp {
  const number = /^\d{1,7}(?:\.\d+)?$/.test(value) ? spellingsOf(Number(value)) : [];
  const spellings = [value, ...spellingsOf(value), ...number].filter(Boolean).sort((a, b) => b.length - a.length);
  return new RegExp(
    `(?<![\\p{L}\\p{N}_]|\\d[.:-])(${spellings.map(escaped).join("|")})(?![\\p{L}\\p{N}_]|[.:]\\d)`,
    "iu",
  );
}

export function countIn(text: string, pattern: RegExp): number {
  return (text.split(pattern).length - 1) / 2;
}

/** Text with each match highlighted. */
export function marked(text: string, pattern: RegExp | undefined): ComponentChildren {
  return pattern ? text.split(pattern).map((part, at) => (at % 2 === 1 ? <mark key={at}>{part}</mark> : part)) : text;
}
