import { memo } from "../../support/memo.js";
import { english } from "./english.js";
import type { Language } from "./language.js";
import { portuguese } from "./portuguese.js";
import { spanish } from "./spanish.js";

// People mix languages and write too little to tell which it is, so all are read at once.
const LANGUAGES = [english, spanish, portuguese];
/** A comma that is not part of a count such as `{3,}`. */
const SEPARATOR = /,\s+/;

/** What lies between words, unless it is one space already. */
const GAP = /[^\p{L}\p{N}]{2,}|[^\p{L}\p{N} ]/gu;

const patterns = new Map<string, RegExp>();

/** Text as the languages spell it. "sí" keeps its accent, since "si" means "if". */
export function plainText(text: string): string {
  return text
    .toLowerCase()
    .replace(/['’`´*_"“”]/g, "")
    .normalize("NFD")
    .replace(/(?<!\bsi)\p{M}/gu, "")
    .normalize("NFC")
    .replace(/sí(?=\p{L})/gu, "si");
}

/** The words of plain text, between single spaces. */
export function spaced(text: string): string {
  return text.replace(GAP, " ").trim();
}

/** Finds whole phrases of one kind in `spaced` text. It is global, so use it with `replace`, `search` or `match`. */
export function phrases(kind: keyof Language): RegExp {
  return memo(patterns, kind, () => {
    const all = LANGUAGES.flatMap((language) => language[kind].split(SEPARATOR));
    return new RegExp(`(?<![^ ])(?:${all.join("|")})(?![^ ])`, "g");
  });
}

export function holds(text: string, kind: keyof Language): boolean {
  return text.search(phrases(kind)) >= 0;
}

export function opensWith(text: string, kind: keyof Language): boolean {
  return text.search(phrases(kind)) === 0;
}

/** The text with the phrases of these kinds taken out, one kind after the other. */
export function without(text: string, ...kinds: (keyof Language)[]): string {
  return kinds.reduce((rest, kind) => spaced(rest.replace(phrases(kind), " ")), text);
}
