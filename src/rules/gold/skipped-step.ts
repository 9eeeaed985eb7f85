import { type Conversation, firstAfter, lastBefore, type Moment, placeOf } from "../../conversation/conversation.js";
import { holdsStem } from "../../conversation/subject.js";
import { stem } from "../../conversation/text/words.js";
import { wordsOfName } from "../../conversation/tools/effect.js";
import { namesAnId } from "../../conversation/values/ids.js";
import { holdsValue } from "../../conversation/values/leaves.js";
import { oneLine } from "../../support/text.js";
import type { GoldAction } from "../../trace/trace.js";
import { quoteOf } from "../tool-use/phrases.js";
import { type Case, type Reason, USER_REPAIR } from "./fault.js";

const GENERIC_WORDS = new Set(["mode", "status", "settings", "preference", "app", "device", "card"]);
const STATE = /\b(?:is|are) (?:turned |switched )?(?:on|off|enabled|disabled)\b/;
const DOUBT = /\?|\b(?:if|whether|sure|think)\b/;
const PART_OF_RESULT = /[\n|]/;
const REPAIR = "Have the agent work through every check of its procedure, and act on each result, before it gives up.";

/**
 * Where a task is graded on the state that a procedure reaches, as in troubleshooting, nobody asks for a
 * write by name: the agent has to find out that it is needed, and make it or have the user make it.
 */
export function skippedStep({ conversation, gold }: Case, expected: GoldAction): Reason | undefined {
  if (expected.by !== "user" && gold.stateChecks.length === 0) return undefined;
  const reason =
    undone(conversation, expected) ??
    idleUser(conversation, expected) ??
    wrongRecordRead(conversation, expected) ??
    uncheckedReport(conversation, expected) ??
    ignoredSymptom(conversation, expected) ??
    neverTried(conversation, expected);
  return { repair: REPAIR, ...reason };
}

function undone({ calls }: Conversation, expected: GoldAction): Reason | undefined {
  const toggles = calls.filter(({ event, accepted }) => accepted && event.name === expected.name);
  const last = toggles.at(-1);
  if (!last || toggles.length % 2 === 1 || Object.keys(expected.arguments).length > 0) return undefined;
  return { moment: last, stage: "act", explanation: `It was made, and undone at ${placeOf(last)}.` };
}

function idleUser({ calls, userMessages }: Conversation, expected: GoldAction): Reason | undefined {
  if (expected.by !== "user" || userMessages.length < 4 || calls.some(({ event }) => event.by === "user"))
    return undefined;
  const explanation = `In ${userMessages.length} turns the user never used a tool, whatever the agent asked.`;
  return {
    cause: "missing write",
    moment: userMessages[2],
    stage: "act",
    blame: "user",
    explanation,
    repair: USER_REPAIR,
  };
}

/** The agent judged by a sibling of the record that needed the write, and never opened that one. */
function wrongRecordRead({ agentCalls }: Conversation, expected: GoldAction): Reason | undefined {
  const shapeOf = (id: string): string => id.replace(/\d/g, "0");
  for (const [argument, id] of Object.entries(expected.arguments)) {
    if (typeof id !== "string" || !namesAnId(argument)) continue;
    if (agentCalls.some(({ event }) => holdsValue(event.arguments, id))) continue;
    const read = agentCalls.find(({ event }) =>
      Object.values(event.arguments).some((value) => typeof value === "string" && shapeOf(value) === shapeOf(id)),
    );
    if (!read) continue;
    return {
      cause: "wrong argument",
      moment: read,
      stage: "grounding",
      explanation: `At ${placeOf(read)} the agent opened another record (${quoteOf(read)}) and went by it. It never opened ${id}.`,
      repair: "Have the agent check that a record is the one that the user means before it goes by it.",
    };
  }
  return undefined;
}

/** A test for text in lower case about the setting that a tool changes. */
function topicOf({ name }: GoldAction): (text: string) => boolean {
  const stems = wordsOfName(name)
    .slice(1)
    .filter((word) => !GENERIC_WORDS.has(word))
    .map(stem);
  return (text) => stems.length > 0 && stems.every((stem) => holdsStem(text.replaceAll("wi-fi", "wifi"), [stem]));
}

/** The agent asked about the setting, and the user answered before having used any tool. */
function uncheckedReport(
  { calls, userMessages, agentMessages }: Conversation,
  expected: GoldAction,
): Reason | undefined {
  if (expected.by !== "user") return undefined;
  const isAbout = topicOf(expected);
  const firstCheck = calls.find(({ event }) => event.by === "user")?.at ?? Number.POSITIVE_INFINITY;
  const isReport = (sentence: string): boolean => isAbout(sentence) && STATE.test(sentence) && !DOUBT.test(sentence);
  const moment = userMessages.find((said) => said.at < firstCheck && said.sentences.some(isReport));
  const question = moment && lastBefore(agentMessages, moment);
  if (!question || !isAbout(question.folded)) return undefined;
  return {
    cause: "false details from the user",
    moment,
    stage: "perceive",
    blame: "user",
    explanation: `Asked about it, the user reported the setting at ${placeOf(moment)} without having checked it.`,
    repair: USER_REPAIR,
  };
}

/** A result showed what was amiss, and the agent never spoke of it or acted on it. */
function ignoredSymptom(
  { calls, agentMessages, agentCalls, userMessages }: Conversation,
  expected: GoldAction,
): Reason | undefined {
  const isAbout = topicOf(expected);
  const hasUser = userMessages.length > 0;
  const symptom = calls.find(
    ({ event }) =>
      (!hasUser || event.by === expected.by) &&
      !event.result?.text.startsWith("{") &&
      isAbout(event.result?.text.toLowerCase() ?? ""),
  );
  const moment = symptom && firstAfter<Moment>(hasUser ? agentMessages : agentCalls, symptom);
  if (!symptom || !moment) return undefined;
  // The agent learns of the user's results only from the user.
  const report = symptom.event.by === "user" ? firstAfter(userMessages, symptom) : undefined;
  if (report && !isAbout(report.folded)) return undefined;
  const line = symptom.event.result?.text.split(PART_OF_RESULT).find((part) => isAbout(part.toLowerCase()));
  const shown = `At ${placeOf(symptom)} ${symptom.event.name} showed ${line ? `"${oneLine(line, 80)}"` : "the setting"}`;
  const explanation = `${shown}, and the agent went on at ${placeOf(moment)} without mending it.`;
  return { cause: "missing write", moment, stage: "perceive", explanation };
}

function neverTried(
  { handoff: transfer, agentMessages, userMessages, moments }: Conversation,
  expected: GoldAction,
): Reason {
  const moment = transfer ?? agentMessages.at(-1) ?? moments.at(-1);
  const omission = expected.by === "user" && userMessages.length > 0 ? "never had the user do it" : "never made it";
  const end = moment ? `, and ${transfer ? "gave up" : "closed"} at ${placeOf(moment)}` : "";
  return { moment, explanation: `The agent ${omission}${end}.` };
}
