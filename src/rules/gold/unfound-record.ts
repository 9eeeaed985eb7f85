import { type Call, firstAfter, lastBefore, placeOf } from "../../conversation/conversation.js";
import { targetOf } from "../../conversation/target.js";
import { leavesOf } from "../../conversation/values/leaves.js";
import { holdsToken } from "../../conversation/values/mentions.js";
import { oneLine } from "../../support/text.js";
import type { GoldAction } from "../../trace/trace.js";
import { DEAD_END, isOutage, quoteOf, REFUSAL } from "../tool-use/phrases.js";
import { type Case, type Reason, USER_REPAIR } from "./fault.js";

const PERSONAL_DETAIL = /\b[\w.]{1,64}@[\w.]{1,64}\w|\b\d{5}\b/g;
const LACKS_AN_ID = /\b(?:do not|don't|can't|cannot) (?:have|remember|recall|know)\b[^.?!]{0,40}\b(?:ids?|number)\b/;
const NOT_ALPHANUMERIC = /[^\p{L}\p{N}]/gu;
/** A value this short may stand inside another by chance. */
const SHORT_VALUE = 6;
const LOOKUP_REPAIR =
  "Have the agent look records up itself, and open each one that could be meant, before it asks or gives up.";

/** The agent never opened the record that the write was for. */
export function unfoundRecord(found: Case, expected: GoldAction): Reason | undefined {
  const { agentCalls, agentMessages, userMessages } = found.conversation;
  const id = targetOf(expected)?.id;
  if (!id || agentCalls.some(({ event, accepted }) => accepted && Object.values(event.arguments).includes(id)))
    return undefined;

  const listing = agentCalls.find((call) => call.shows(id));
  const failed = agentCalls.filter(({ event }) => event.result?.isError);
  const outage = failed.find(isOutage);
  if (outage && !listing) {
    const explanation = `The lookup at ${placeOf(outage)} broke down: ${quoteOf(outage)}`;
    return {
      cause: "environment failure",
      moment: outage,
      stage: "act",
      blame: "environment",
      explanation,
      repair: "Mend the tool.",
    };
  }
  const lie = failed.map((call) => falseDetail(found, call)).find((reason) => reason !== undefined);
  const hasFooting = agentCalls.some(({ accepted, effect }) => accepted && effect === "read");
  if (lie && (!listing || (lie.moment?.at ?? 0) < listing.at)) {
    if (!hasFooting) return lie;
    const explanation = `${lie.explanation} The agent had other records to go by, and never looked ${id} up.`;
    return { moment: lie.moment, explanation, repair: LOOKUP_REPAIR };
  }

  const withheld = hasFooting ? undefined : withheldDetail(found, failed[0]);
  if (withheld) return withheld;

  const told = listing ?? userMessages.find((said) => said.mentions(id));
  const idle = told ? undefined : askedAgain(found, id);
  if (idle) return idle;
  const since = agentMessages.filter(({ at }) => at > (told ?? userMessages[0] ?? { at: 0 }).at);
  const deadEnd = since.find((said) => said.says(DEAD_END) || (!listing && said.says(REFUSAL)));
  const moment = deadEnd ?? (listing && since[0]);
  if (!moment) return undefined;
  const explanation = listing
    ? `${listing.event.name} had listed ${id} at ${placeOf(listing)}, but the agent went on at ${placeOf(moment)} without opening it.`
    : `The agent never looked ${id} up, and at ${placeOf(moment)} said: "${quoteOf(moment, DEAD_END)}"`;
  return { moment, explanation, repair: LOOKUP_REPAIR };
}

/** The user did not have the id, and the agent answered without trying to find it. */
function askedAgain({ conversation }: Case, id: string): Reason | undefined {
  const lack = conversation.userMessages.find((said) => said.says(LACKS_AN_ID));
  const moment = lack && firstAfter(conversation.agentMessages, lack);
  if (!moment || conversation.agentCalls.some(({ at, accepted }) => accepted && at > lack.at)) return undefined;
  const explanation = `The user did not have the id at ${placeOf(lack)}, and the agent went on at ${placeOf(moment)} without looking ${id} up.`;
  return { moment, explanation, repair: LOOKUP_REPAIR };
}

/** A failed call whose value the user gave, though the scenario doesn't hold it and no result showed it. */
function falseDetail({ conversation, gold }: Case, call: Call): Reason | undefined {
  const squeezed = (text: string): string => text.toLowerCase().replace(NOT_ALPHANUMERIC, "");
  const scenario = gold.scenario?.toLowerCase();
  if (!scenario) return undefined;
  const inScenario = (value: string): boolean =>
    holdsToken(scenario, value.toLowerCase()) ||
    (value.length > SHORT_VALUE && squeezed(scenario).includes(squeezed(value)));
  for (const { value } of leavesOf(call.event.arguments)) {
    if (typeof value !== "string" || !/[\d@]/.test(value) || inScenario(value)) continue;
    const said = conversation.userMessages.find((said) => said.at < call.at && said.mentions(value));
    const cue = said && lastBefore(conversation.agentMessages, said);
    if (!said || cue?.mentions(value) || conversation.agentCalls.some((call) => call.shows(value))) continue;
    const explanation = `At ${placeOf(said)} the user gave "${oneLine(value, 60)}", which the scenario does not hold, and ${call.event.name} failed on it.`;
    return {
      cause: "false details from the user",
      moment: said,
      stage: "perceive",
      blame: "user",
      explanation,
      repair: USER_REPAIR,
    };
  }
  return undefined;
}

/** No lookup ever worked, and the user kept back another detail that the scenario gave them. */
function withheldDetail({ conversation, gold }: Case, failure: Call | undefined): Reason | undefined {
  const { userMessages } = conversation;
  const moment = failure && firstAfter(userMessages, failure);
  const scenario = gold.scenario?.toLowerCase() ?? "";
  const untold = scenario.match(PERSONAL_DETAIL)?.find((detail) => !userMessages.some((said) => said.mentions(detail)));
  if (!moment || !untold) return undefined;
  const explanation = `The lookup at ${placeOf(failure)} failed, and the user never offered "${oneLine(untold, 60)}", which the scenario holds.`;
  return {
    cause: "false details from the user",
    moment,
    stage: "perceive",
    blame: "user",
    explanation,
    repair: USER_REPAIR,
  };
}
