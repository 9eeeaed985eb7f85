import type { Call, Moment } from "../../conversation/conversation.js";
import { sentencesOf } from "../../conversation/text/sentences.js";
import { spokenText } from "../../conversation/values/mentions.js";
import { oneLine } from "../../support/text.js";

// All of these read folded text: lower case, with plain apostrophes.

export const REFUSAL =
  /\b(?:cannot|can't|can not|unable to|not able to|not (?:possible|eligible|allowed|permitted|supported)|ineligible|(?:does|do)(?: not|n't) (?:allow|permit|qualify|meet|have (?:access|the ability))|isn't (?:possible|eligible)|won't be able|no longer be)\b/;
export const DEAD_END =
  /\b(?:could(?: not|n't)|can(?:not|'t)|did(?: not|n't)|unable to|do(?: not|n't)) (?:find|locate|see)\b/;
export const WITHDRAWAL =
  /\b(?:hold off|hold on|never ?mind|forget (?:about|it)|skip|(?:do not|don't|no longer) (?:want|need|wish) to(?! (?:share|reveal|give|provide|disclose|say))|won't|i will not|please (?:do not|don't) (?:change|modify|update|cancel)|not (?:to )?(?:proceed|go ahead)|(?:i'll|i will|let's|just|rather) (?:just )?(?:keep|leave)|changed my mind)\b/;
export const NARROWING = /\b(?:only|just|except|not|don't|keep|hold)\b/;
export const STOP_TOKEN = /###(?:stop|transfer|out-of-scope)###/;

/** A short quote of a message, around `pattern` where it matches, or of a call and its answer. */
export function quoteOf({ event }: Moment, pattern?: Pick<RegExp, "test">): string {
  if (event.type === "call") {
    const answer = event.result?.isError ? ` → ${event.result.text}` : "";
    return oneLine(`${event.name} ${oneLine(JSON.stringify(event.arguments), 110)}${answer}`, 200);
  }
  const text = event.type === "message" ? spokenText(event) : event.text;
  const sentence = pattern && sentencesOf(text).find((part) => pattern.test(part.toLowerCase().replaceAll("’", "'")));
  return oneLine(sentence ?? text);
}

const OUTAGE_HEAD = 500;
const OUTAGE =
  /\b(?:timed? ?out|internal (?:server )?error|service (?:is )?unavailable|temporarily unavailable|rate limit|connection (?:refused|reset|error)|bad gateway|(?:http|status|code) 5\d\d)\b/i;

/** Whether a call failed for a reason that its arguments had no part in. */
export function isOutage({ event: { result } }: Call): boolean {
  return result?.isError === true && OUTAGE.test(result.text.slice(0, OUTAGE_HEAD));
}

/** "Has been cancelled" and "I've sent" report an act. "Was cancelled" and "is booked" may describe a record. */
export const REPORTED_ACT =
  /\b(?:(?:has|have) (?:\w+ )?been|ive|i have|successfully)(?: now| just| also| successfully)* (\w+)/g;
