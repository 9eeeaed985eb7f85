import type { Conversation } from "../../conversation/conversation.js";
import * as english from "../../conversation/languages/english-words.js";
import { isoDate, partsOfDate } from "../../conversation/text/dates.js";
import { find, phraseOf } from "../../conversation/text/passage.js";
import type { Span } from "../../conversation/text/spans.js";
import type { Turn } from "../../conversation/turns.js";
import { shapeOf } from "../../conversation/values/shape.js";

interface Present {
  year: number;
  month: number;
  /** The user has asked for something to be a day later. */
  asksDayLater: boolean;
}

const DAY_LATER = english.DAY_LATER.map(phraseOf);

/** A message's dates in ISO form. What it leaves out is taken from the conversation, or else from `usualYear`. */
export function dateSpans(conversation: Conversation, { passage }: Turn, usualYear = 0): Span[] {
  return passage.dates.flatMap((said) => {
    const year = said.year ?? Math.max(conversation.derived(presentOf).year, usualYear);
    const month = said.month ?? conversation.derived(presentOf).month;
    const value = year && month ? isoDate(year, month, said.day) : "";
    // February 30 would roll over into March.
    return partsOfDate(value).day === said.day ? [{ value, start: said.start, end: said.end }] : [];
  });
}

export function asksDayLater(conversation: Conversation): boolean {
  return conversation.derived(presentOf).asksDayLater;
}

export function shiftedDate(iso: string, days: number): string {
  const { year, month, day } = partsOfDate(iso);
  return isoDate(year, month, day + days);
}

/** The year and month that the conversation is about: those of the nearest date in its latest year. */
function presentOf(conversation: Conversation): Present {
  const stored = conversation.recentCalls.flatMap(({ records }) =>
    [...records.byId.keys()].filter((id) => id[4] === "-" && shapeOf(id) === "date"),
  );
  const dates = [...conversation.recentTurns.flatMap(({ passage }) => passage.dates), ...stored.map(partsOfDate)];
  const latest = dates.reduce((most, { year = 0 }) => Math.max(most, year), 0);
  return {
    year: latest,
    month: dates.find(({ year = latest, month }) => month && year === latest)?.month ?? 0,
    asksDayLater: conversation.recentTurns.some(
      ({ isUser, passage }) => isUser && DAY_LATER.some((phrase) => find(passage, phrase).length > 0),
    ),
  };
}
