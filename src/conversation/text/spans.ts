import { append } from "../../support/memo.js";
import { REGION_CODES } from "../languages/english-words.js";
import type { Scalar } from "../values/leaves.js";
import { shapeOf } from "../values/shape.js";
import { OPENERS } from "./names.js";
import { gapAfter, type Passage } from "./passage.js";
import { NUMBER_WORDS } from "./words.js";

/** A stretch of a message that could be a value. */
export interface Span {
  value: Scalar;
  /** Its first and last word. */
  start: number;
  end: number;
  /** How the value was made from the words, when it is no plain copy. */
  rewrite?: string;
}

const MAX_TOKEN_WORDS = 12;
const MAX_NAME_WORDS = 4;
const JOINERS = new Set(["_", "-", ".", "@", "+", "/", ""]);
const NAME_WORD = /^[\p{Lu}\d]/u;
const NUMBER = /^\d{1,7}(?:\.\d+)?$/;
const LETTERS = /^\p{L}{2,}$/u;
const OPENING_QUOTE = /["“'‘`]$/;
const CLOSING_QUOTE = /^[.,]?["”'’`]/;

/** A message's spans by shape: tokens such as ids and e-mails, numbers, runs of capitalised words, and quotations. */
export function spansOf(passage: Passage): Map<string, Span[]> {
  return passage.derived(findSpans);
}

function findSpans(passage: Passage): Map<string, Span[]> {
  const spans = new Map<string, Span[]>();
  const add = (span: Span): void => append(spans, shapeOf(span.value), span);
  for (let start = 0; start < passage.words.length; start++) {
    const end = tokenEnd(passage, start);
    addToken(passage, start, end, add);
    addNames(passage, start, add);
    addQuotation(passage, start, add);
    start = end;
  }
  return spans;
}

export function textBetween({ text, offsets, written }: Passage, start: number, end: number): string {
  return text.slice(offsets[start], (offsets[end] ?? 0) + (written[end]?.length ?? 0));
}

function tokenEnd(passage: Passage, start: number): number {
  const last = Math.min(passage.words.length - 1, start + MAX_TOKEN_WORDS);
  let end = start;
  while (end < last && JOINERS.has(gapAfter(passage, end))) end++;
  return end;
}

function addToken(passage: Passage, start: number, end: number, add: (span: Span) => void): void {
  const token = textBetween(passage, start, end);
  const isFromUser = passage.event.role === "user";
  const word = passage.words[start] ?? "";
  const isMarked = passage.text[(passage.offsets[start] ?? 0) - 1] === "#";
  if (isMarked) add({ value: `#${token}`, start, end });
  if ((isFromUser || end > start || NAME_WORD.test(token)) && !(end === start && OPENERS.has(word))) {
    add({ value: token, start, end, rewrite: isMarked ? "unmarked" : undefined });
  }
  if (NUMBER.test(word) && end - start <= 1) add({ value: Number(word), start, end: start });
  else if (word === "one") add({ value: NUMBER_WORDS.indexOf(word), start, end, rewrite: "spelled" });
  if (!isFromUser || end === start) return;
  // A handle such as `ada_byron_12` or `ada.byron@…` spells out a name.
  for (let part = start; part <= Math.min(end, start + 1); part++) {
    const letters = passage.written[part]?.replace(/\d{1,12}$/, "") ?? "";
    if (!LETTERS.test(letters)) continue;
    const value = letters.charAt(0).toUpperCase() + letters.slice(1);
    add({ value, start: part, end: part, rewrite: `handle${part - start}` });
  }
}

function addNames(passage: Passage, start: number, add: (span: Span) => void): void {
  for (let end = start; end < start + MAX_NAME_WORDS && NAME_WORD.test(passage.written[end] ?? ""); end++) {
    const value = textBetween(passage, start, end);
    if (end > start && !OPENERS.has(passage.words[start] ?? "")) add({ value, start, end });
    const code = REGION_CODES.get(value);
    if (code) add({ value: code, start, end, rewrite: "region" });
    if (gapAfter(passage, end) !== " ") break;
  }
}

function addQuotation(passage: Passage, start: number, add: (span: Span) => void): void {
  if (!OPENING_QUOTE.test(passage.text.charAt((passage.offsets[start] ?? 0) - 1))) return;
  for (let end = start; end < Math.min(passage.words.length, start + MAX_TOKEN_WORDS); end++) {
    if (!CLOSING_QUOTE.test(gapAfter(passage, end))) continue;
    if (end > start) add({ value: textBetween(passage, start, end), start, end, rewrite: "quoted" });
    return;
  }
}
