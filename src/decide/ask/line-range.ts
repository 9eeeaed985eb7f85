import type { Token } from "../../request/wording/tokens.js";
import { is, type Wording } from "../../request/wording/wording.js";
import type { LineRange } from "../schema.js";

const AFTER_PATH = /\.\w{1,8}:(\d{1,9})-(\d{1,9})/;
const MOST_COUNTED = 200;
const DIGITS = /^\d{1,9}$/;

/** The lines that a request asks for: "lines 5-25", "line 7", "the first 30 lines", "the last 10 lines", `a.ts:5-25`. */
export function lineRangeOf({ text, tokens }: Wording): LineRange | undefined {
  const suffix = AFTER_PATH.exec(text);
  if (suffix) return [Number(suffix[1]), Number(suffix[2])];
  const [, command, count = "10"] = /^\s*(head|tail)\b(?: -n ?| -)?(\d{1,9})?/.exec(text) ?? [];
  if (command) return command === "head" ? [1, Number(count)] : [-Number(count), -1];
  const at = tokens.findIndex((token) => is(token, "LINE"));
  if (at < 0) return undefined;
  const near = tokens.slice(Math.max(0, at - 2), at + 5);
  const [first, second] = near.flatMap((token) => numberOf(token) ?? []);
  const isOne = /^\w+[^s]$/.test(tokens[at]?.word ?? "") && is(tokens[at - 1], "FIRST", "LAST");
  if (!first) return isOne ? (is(tokens[at - 1], "LAST") ? [-1, -1] : [1, 1]) : undefined;
  if (second) return [first, second];
  if (near.some((token) => is(token, "LAST"))) return [-first, -1];
  if (near.some((token) => is(token, "FIRST"))) return [1, first];
  return DIGITS.test(tokens[at + 1]?.text ?? "") ? [first, first] : undefined;
}

const NUMBER_WORDS = [
  "two dois duas",
  "three tres",
  "four quatro cuatro",
  "five cinco",
  "six seis",
  "seven sete siete",
  "eight oito ocho",
  "nine nove nueve",
  "ten dez diez",
];

function numberOf({ text, word }: Token): number | undefined {
  if (DIGITS.test(text)) return Number(text);
  const at = NUMBER_WORDS.findIndex((spellings) => spellings.split(" ").includes(word));
  return at < 0 ? undefined : at + 2;
}

/** How many things a request asks for, as in "the last 5 commits". */
export function countIn({ tokens }: Wording): number | undefined {
  return tokens.map(numberOf).find((count) => count !== undefined && count > 0 && count <= MOST_COUNTED);
}
