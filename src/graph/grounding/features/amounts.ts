import type { Conversation } from "../../../conversation/conversation.js";
import * as english from "../../../conversation/languages/english-words.js";
import { find, phraseOf } from "../../../conversation/text/passage.js";
import type { Turn } from "../../../conversation/turns.js";
import type { Rival } from "./rivals.js";

const LOWEST = english.LOWEST.map(phraseOf);
const HIGHEST = english.HIGHEST.map(phraseOf);
const MAX_SUMMANDS = 8;

/** Marks the rivals with the least and the greatest amount, and whether the user asked for that. */
export function addExtremes(conversation: Conversation, rivals: readonly Rival[]): void {
  const usable = rivals.filter(
    ({ candidate }) => !candidate.cells.some(({ record }) => record.cells.some(({ value }) => value === false)),
  );
  const amounts = usable.map(amountOf);
  const known = amounts.filter((amount) => amount !== undefined);
  if (known.length < 2) return;
  for (const [name, phrases, extreme] of [
    ["lowest", LOWEST, Math.min(...known)],
    ["highest", HIGHEST, Math.max(...known)],
  ] as const) {
    const asked = conversation.recentTurns.find(
      ({ isUser, passage }) => isUser && phrases.some((phrase) => find(passage, phrase).length > 0),
    );
    usable[amounts.indexOf(extreme)]?.features.push(
      ...(asked ? ["extreme-asked", `extreme-asked@${asked.window}`] : [name]),
    );
  }
}

/** A total in a message tells which entries it covers, even where it names none of them. */
export function addTotals(conversation: Conversation, rivals: readonly Rival[]): void {
  const cents = rivals.map((rival) => Math.round((amountOf(rival) ?? 0) * 100));
  if (rivals.length < 2 || rivals.length > MAX_SUMMANDS || cents.includes(0)) return;
  for (const turn of conversation.recentTurns.filter(
    ({ window }) => window === "a0" || window === "u0" || window === "a1",
  )) {
    const subsets = subsetsNamed(turn, cents);
    if (subsets.length === 0) continue;
    for (const [position, { features }] of rivals.entries()) {
      features.push(`${subsets.some((subset) => subset & (1 << position)) ? "in" : "outside"}-total@${turn.window}`);
    }
  }
}

/** As bit sets, the groups of two or more amounts whose sum the message holds. */
function subsetsNamed({ passage }: Turn, cents: readonly number[]): number[] {
  const totals = [0];
  for (const amount of cents) totals.push(...totals.map((total) => total + amount));
  return [...totals.keys()].filter(
    (subset) => subset & (subset - 1) && passage.positions.has(String((totals[subset] ?? 0) / 100)),
  );
}

function amountOf({ candidate, description }: Rival): number | undefined {
  const amount = description.details.find(({ amount, place }) => amount !== undefined && place === "own")?.amount;
  return typeof candidate.value === "number" ? candidate.value : amount;
}
