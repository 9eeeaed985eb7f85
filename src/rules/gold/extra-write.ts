import { asksForConsent } from "../../conversation/consent/consent.js";
import {
  type Call,
  type Conversation,
  earliest,
  firstAfter,
  lastBefore,
  type Message,
  placeOf,
} from "../../conversation/conversation.js";
import { actionStems, callLabel, holdsStem, namesTarget, speaksOf } from "../../conversation/subject.js";
import { sameTarget } from "../../conversation/target.js";
import { looksLikeId } from "../../conversation/values/ids.js";
import { leavesOf } from "../../conversation/values/leaves.js";
import type { GoldAction } from "../../trace/trace.js";
import { REFUSAL } from "../tool-use/phrases.js";
import { type Case, type Fault, type Reason, USER_REPAIR } from "./fault.js";
import { firstProposal, proposalFor } from "./first-mention.js";
import { refused } from "./no-attempt.js";
import type { Pair } from "./writes/match-writes.js";
import { amountsBooked } from "./writes/net-effect.js";

const GRANTS =
  /\b(?:eligible|qualif(?:y|ies)|entitled|i can (?:offer|issue|assist you with|help you with)|can be \w+ed|can \w+ (?:\w+ ){0,3}because)\b/;
const QUOTES_A_PRICE = /\b(?:difference|additional|extra|total)\b[^$]{0,120}\$(\d+(?:[,.]\d+)*)/;
const CONDITION = /\bif (?:possible|not|that)\b/;
const MENU = /\b(?:for example|such as|anything else|e\.g)\b/;
const REGRET = /\b(?:undo|revert|reinstate|did(?: not|n't) (?:want|ask|mean|reali[sz]e)|do(?: not|n't) want)\b/;
const POLICY_REPAIR =
  "Have the agent check the policy's conditions, and what the user really wants, before it offers or makes a write.";

/** A write that the task did not want at all. */
export function extraWrite(found: Case, actual: Call, insteadOf?: GoldAction): Fault {
  const { conversation, gold, match } = found;
  const made = `${callLabel(actual)} at ${placeOf(actual)}`;
  const fault: Fault = {
    cause: "extra write",
    moment: actual,
    stage: "reason",
    blame: "agent",
    confidence: "medium",
    explanation: insteadOf
      ? `The task wants ${insteadOf.name} in place of ${made}.`
      : `The task does not want ${made}.`,
    repair: POLICY_REPAIR,
    actual,
  };
  if (actual.event.by === "user") {
    const advice = lastBefore(conversation.agentMessages, actual);
    const explanation = `The user ran ${made}, which the task does not want.`;
    if (advice && speaksOf(advice, actual))
      return { ...fault, moment: advice, explanation: `${explanation} The agent advised it.` };
    return { ...fault, blame: "user", stage: "act", explanation, repair: USER_REPAIR };
  }
  const rejected = match.refused.find((write) => write.name === actual.event.name && sameTarget(write, actual));
  if (rejected) {
    const explanation = `The environment rejects the task's own ${callLabel(rejected)}, so only a run that changes nothing there passes. The agent found another way, ${made}.`;
    return {
      ...fault,
      blame: "task",
      expected: rejected,
      explanation,
      repair: "Mend the gold action, or tell the user to accept no alternative.",
    };
  }
  const proposal = proposalFor(conversation, actual);
  if (!proposal) {
    const hasUser = conversation.userMessages.length > 0;
    const explanation = `${fault.explanation}${hasUser ? " The user had not confirmed it." : ""}`;
    return { ...fault, stage: "readiness", confidence: "high", explanation };
  }
  const misled = misleadingProposal(found, actual, proposal);
  if (misled) return { ...fault, ...misled, explanation: `${fault.explanation} ${misled.explanation}` };
  const choice = insteadOf && choiceOfTool(found, { expected: insteadOf, actual }, proposal);
  if (choice) return { ...fault, ...choice, explanation: `${fault.explanation} ${choice.explanation}` };
  const request = conversation.userMessages.find((said) => said.at < actual.at && speaksOf(said, actual));
  const offer = firstOffer(found, actual, request);
  if (offer)
    return { ...fault, moment: offer, explanation: `${fault.explanation} The agent offered it at ${placeOf(offer)}.` };
  if (request && gold.scenario && !holdsStem(gold.scenario.toLowerCase(), actionStems(actual))) {
    const explanation = `${fault.explanation} The user asked for it at ${placeOf(request)}, and the scenario says nothing of it.`;
    return { ...fault, moment: request, blame: "user", stage: "perceive", explanation, repair: USER_REPAIR };
  }
  // Where the tools enforce the rules, a write that went through was allowed, and only the wish for it was wrong.
  const order = conversation.domain && orderFor(conversation, actual, proposal);
  if (order) return { ...fault, ...order, explanation: `${fault.explanation} ${order.explanation}` };
  const isProposal = (said: Message): boolean => asksForConsent(said) && raises(conversation, said, actual);
  return {
    ...fault,
    moment: isProposal(proposal) ? firstProposal(conversation, proposal, isProposal) : actual,
    explanation: `${fault.explanation} The user asked for it or agreed, but the agent should have declined or asked further.`,
  };
}

/** The right record, changed in the wrong way. */
export function wrongTool(found: Case, { expected, actual }: Pair): Fault {
  const differences = [{ argument: "", explanation: `the tool is ${actual.event.name}, not ${expected.name}` }];
  return { ...extraWrite(found, actual, expected), cause: "wrong tool", expected, differences };
}

/** Who chose the wrong tool: the agent by ruling the right one out, or the user when both were open to them. */
function choiceOfTool(found: Case, { expected, actual }: Pair, proposal: Message): Reason | undefined {
  const { conversation } = found;
  const refusal = refused(found, expected);
  if (refusal?.moment && refusal.moment.at < actual.at) return refusal;
  const wasOpen = conversation.messages.some((said) => said.at < actual.at && speaksOf(said, expected));
  return wasOpen && conversation.domain ? orderFor(conversation, actual, proposal) : undefined;
}

/** Where the user ordered a write in their own words, or else where the agent first proposed it. */
function orderFor(conversation: Conversation, write: Call, proposal: Message): Reason {
  const reading = firstProposal(conversation, proposal, (said) => speaksOf(said, write) && namesTarget(said, write));
  const order = conversation.userMessages.find((said) => said.at > reading.at && said.at < write.at);
  const cue = lastBefore(conversation.userMessages, reading);
  const values = leavesOf(Object.values(write.event.arguments).filter(Array.isArray))
    .map(({ value }) => value)
    .filter(looksLikeId);
  const spellsItOut = (said: Message): boolean =>
    speaksOf(said, write) && !said.says(CONDITION) && values.some((value) => said.mentions(value));
  const moment = cue && spellsItOut(cue) ? cue : order && speaksOf(order, write) ? order : undefined;
  if (!moment) return { moment: reading, explanation: `The agent proposed it at ${placeOf(reading)}.` };
  return {
    moment,
    stage: "perceive",
    confidence: "low",
    explanation: `The user chose it at ${placeOf(moment)}. The trace does not show whether they left the scenario or were led to it.`,
    repair: "Have the agent say what else is possible, and what a write rules out, before the user chooses.",
  };
}

/** Where the agent granted the write, or suggested it before the user had thought of it. */
function firstOffer({ conversation }: Case, write: Call, request: Message | undefined): Message | undefined {
  const stems = actionStems(write);
  const before = conversation.agentMessages.filter(({ at }) => at < write.at);
  const isNamed = before.some((said) => namesTarget(said, write));
  const about = before.filter((said) => raises(conversation, said, write));
  const grant = about.find(
    (said) =>
      (!isNamed || namesTarget(said, write) || said === before.at(-1)) &&
      said.sentences.some((sentence) => GRANTS.test(sentence) && !REFUSAL.test(sentence) && holdsStem(sentence, stems)),
  );
  return earliest([grant, about.find(({ at }) => !request || at < request.at)]);
}

/** Whether the agent, having seen the record, speaks of the write. To list what can be done is not to raise it. */
function raises(conversation: Conversation, said: Message, write: Call): boolean {
  const lookup = conversation.callsOn(write).find(({ at }) => at < write.at);
  const stems = actionStems(write);
  return said.at > (lookup?.at ?? 0) && said.sentences.some((part) => holdsStem(part, stems) && !MENU.test(part));
}

/** The user agreed to something other than what then happened. */
function misleadingProposal({ conversation }: Case, write: Call, proposal: Message): Reason | undefined {
  const repair = "Have the agent work out what a write will cost and do, with a tool, before it asks for consent.";
  const charged = amountsBooked(conversation, write);
  const talk = conversation.agentMessages.filter(({ at }) => at < write.at);
  const pricesIn = ({ sentences }: Message): string[] =>
    sentences.flatMap((part) => QUOTES_A_PRICE.exec(part)?.[1] ?? []);
  const price = talk.flatMap(pricesIn).at(-1);
  const quote = talk.find((said) => pricesIn(said).some((each) => each === price));
  if (quote && charged.length === 1 && !talk.some((said) => charged.some((amount) => said.mentions(amount)))) {
    const explanation = `The user agreed to the price quoted at ${placeOf(quote)}, but the write came to ${charged[0]}.`;
    return { cause: "wrong information", moment: quote, explanation, repair };
  }
  const reaction = firstAfter(conversation.userMessages, write);
  if (!reaction?.sentences.some((part) => REGRET.test(part) && holdsStem(part, actionStems(write)))) return undefined;
  const explanation = `The user agreed to the agent's ${placeOf(proposal)}, and objected at ${placeOf(reaction)} on seeing the result.`;
  return { moment: proposal, explanation, repair };
}
