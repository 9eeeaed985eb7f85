import { asksForConsent, consentOf } from "../../conversation/consent/consent.js";
import {
  type Call,
  type Conversation,
  firstAfter,
  lastBefore,
  type Message,
  type Moment,
} from "../../conversation/conversation.js";
import { namesTarget } from "../../conversation/subject.js";
import { looksLikeId } from "../../conversation/values/ids.js";
import type { Scalar } from "../../conversation/values/leaves.js";
import { holdsValue } from "../../conversation/values/leaves.js";
import { holdsToken, spellingsOf } from "../../conversation/values/mentions.js";
import type { CognitiveStage } from "../finding.js";
import { NARROWING, WITHDRAWAL } from "../tool-use/phrases.js";
import { namesOf, rivalSpellings, sideMentioned, type ValueSpellings } from "./spellings.js";

/** The values of one argument that a write should not hold, and those that it lacks. */
export interface ArgumentMismatch {
  argument: string;
  wrong: Scalar[];
  right: Scalar[];
}

/** Where a mismatch entered the conversation. */
export interface FirstMention {
  moment: Moment;
  stage: CognitiveStage;
  /** What happened there, as the end of a sentence that starts with the place. */
  account: string;
}

/** An agent that has said nothing of a value for this many messages was speaking of something else before. */
const QUIET_MESSAGES = 3;
const MAX_READINGS = 3;
const HAS_FIGURE = /\d{3}/;
const ASKS_FOR_A_YES = /\b(?:confirm (?:if|that)|shall i|should i|would you like (?:me )?to)\b/;
const CHANGE_OF_MIND = /\b(?:changed my mind|on second thought)\b/;
const LEAVES_CHOICE_TO_AGENT = /\b(?:(?!request|suggest|interest|honest)\w{3,}est|most|least|whichever|whatever)\b/;

export function firstMentionOf(conversation: Conversation, write: Call, mismatch: ArgumentMismatch): FirstMention {
  const traced =
    mismatch.wrong.length === 0
      ? omission(conversation, write, mismatch)
      : mismatch.right.length === 0
        ? inclusion(conversation, write, mismatch)
        : choice(conversation, write, mismatch);
  if (traced) return traced;
  const firstTry = conversation.writes.find(
    ({ event, accepted }) =>
      !accepted &&
      event.name === write.event.name &&
      mismatch.wrong.some((value) => holdsValue(event.arguments[mismatch.argument], value)),
  );
  return { moment: firstTry && firstTry.at < write.at ? firstTry : write, stage: "grounding", account: "" };
}

/** Walks back from the write, for as long as the talk was of the wrong value, to whoever brought it up. */
function choice(conversation: Conversation, write: Call, mismatch: ArgumentMismatch): FirstMention | undefined {
  // Beside an id, an amount follows from the choice, and the same figure may be any price.
  const chosen = (values: Scalar[]): Scalar[] =>
    values.some(looksLikeId) ? values.filter((value) => typeof value !== "number") : values;
  const [wrong, right] = rivalSpellings(conversation, chosen(mismatch.wrong), chosen(mismatch.right));
  const volunteered = volunteeredBy(conversation, write, mismatch);
  if (volunteered) return byUser(volunteered);
  const shown = conversation.agentCalls.find((call) => mismatch.wrong.some((value) => call.shows(value)));
  let first: Message | undefined;
  let quiet = 0;
  for (const said of conversation.messages.filter(({ at }) => at < write.at).reverse()) {
    const isAgent = said.event.role === "assistant";
    const side = sideMentioned(said, wrong.exact, right.exact);
    // Before the user changed their mind, naming the value was no mistake.
    if (!isAgent && first && side !== "wrong" && said.says(CHANGE_OF_MIND)) break;
    if (side === "both" && isEcho(conversation, said, wrong, right)) continue;
    const describes =
      !isAgent &&
      side === "neither" &&
      quiet === 0 &&
      said.at > (shown?.at ?? 0) &&
      sideMentioned(said, wrong.loose, right.loose) === "wrong";
    if (side === "wrong" || describes) [first, quiet] = [said, 0];
    else if (side !== "neither") {
      if (isAgent && proposesWrong(said, wrong, right)) first = said;
      else if (isAgent && side === "both" && isUnchallenged(conversation, said)) first ??= said;
      break;
    } else if (isAgent && ++quiet >= QUIET_MESSAGES && first) break;
  }
  if (!first) return undefined;
  return first.event.role === "user"
    ? byUser(first)
    : { moment: first, stage: "reason", account: "the agent put it to the user" };
}

/** Whether a message that names both values only repeats the one before it: a yes in full, or an order read back. */
function isEcho(
  { agentMessages, userMessages }: Conversation,
  said: Message,
  wrong: ValueSpellings,
  right: ValueSpellings,
): boolean {
  const isAgent = said.event.role === "assistant";
  const cue = lastBefore(isAgent ? userMessages : agentMessages, said);
  if (!cue) return false;
  const side = sideMentioned(cue, wrong.exact, right.exact);
  if (!isAgent) return side === "both" && consentOf(said, cue) === "agreed";
  const options = lastBefore(agentMessages, cue);
  return side === "wrong" && options !== undefined && sideMentioned(options, wrong.exact, right.exact) !== "neither";
}

/** A message that names both values was the proposal itself when the user simply agreed to it. */
function isUnchallenged({ userMessages }: Conversation, said: Message): boolean {
  const reply = firstAfter(userMessages, said);
  return reply !== undefined && consentOf(reply, said) === "agreed" && !reply.says(LEAVES_CHOICE_TO_AGENT);
}

function byUser(moment: Message): FirstMention {
  return { moment, stage: "perceive", account: "the user asked for it" };
}

/** Whether a message that names both values asks about the wrong one alone. */
function proposesWrong(said: Message, wrong: ValueSpellings, right: ValueSpellings): boolean {
  const questions = said.sentences.filter((sentence) => ASKS_FOR_A_YES.test(sentence));
  const names = ({ exact }: ValueSpellings): boolean =>
    questions.some((part) => exact.some((spelling) => holdsToken(part, spelling)));
  return names(wrong) && !names(right);
}

/** The message in which the user gave a detail that no record holds, if they never gave the right one. */
function volunteeredBy(
  { userMessages, agentMessages, agentCalls }: Conversation,
  write: Call,
  mismatch: ArgumentMismatch,
): Message | undefined {
  const before = userMessages.filter(({ at }) => at < write.at);
  if (before.some((said) => mismatch.right.some((value) => said.mentions(value)))) return undefined;
  const unheard = mismatch.wrong.filter(
    (value) =>
      typeof value === "string" &&
      HAS_FIGURE.test(value) &&
      !agentCalls.some((call) => call.at < write.at && call.shows(value)),
  );
  const names = (said: Message): boolean => unheard.some((value) => said.mentions(value));
  const said = before.find(names);
  return said && !agentMessages.some((earlier) => earlier.at < said.at && names(earlier)) ? said : undefined;
}

function omission(conversation: Conversation, write: Call, mismatch: ArgumentMismatch): FirstMention | undefined {
  const names = mismatch.right.flatMap((value) => namesOf(conversation, value));
  const words = [...names, ...mismatch.right.flatMap(spellingsOf)];
  const requests = conversation.userMessages.filter((said) => said.mentionsAny(words));
  const request = lastBefore(requests, write);
  if (!request && requests.length > 0) {
    return { moment: write, stage: "readiness", account: "the agent wrote before the user had named everything" };
  }
  const withdrawal = requests.find(
    (said) =>
      said.at < write.at &&
      said.sentences.some((sentence) => WITHDRAWAL.test(sentence) && names.some((name) => sentence.includes(name))),
  );
  if (withdrawal) return { moment: withdrawal, stage: "perceive", account: "the user took that part back" };
  const proposal = proposalFor(conversation, write);
  if (!proposal || proposal.mentionsAny(words)) return undefined;
  const lacksIt = (said: Message): boolean =>
    said.at > (request?.at ?? 0) && namesTarget(said, write) && !said.mentionsAny(words);
  return {
    moment: firstProposal(conversation, proposal, lacksIt),
    stage: "perceive",
    account: "the agent left it out of its proposal",
  };
}

function inclusion(conversation: Conversation, write: Call, mismatch: ArgumentMismatch): FirstMention | undefined {
  const proposal = proposalFor(conversation, write);
  const reply = lastBefore(conversation.userMessages, write);
  if (!proposal || !reply || reply.says(NARROWING)) return undefined;
  const words = mismatch.wrong.flatMap((value) => [...spellingsOf(value), ...namesOf(conversation, value)]);
  if (!proposal.mentionsAny(words)) return undefined;
  const moment = firstProposal(conversation, proposal, (said) => said.mentionsAny(words));
  return { moment, stage: "reason", account: "the agent put it to the user" };
}

/** An agent may read one plan back several times. The first reading that `fits` is where it began. */
export function firstProposal(
  conversation: Conversation,
  proposal: Message,
  fits: (said: Message) => boolean,
): Message {
  let first = proposal;
  for (let round = 0; round < MAX_READINGS; round++) {
    const { consent, proposal: earlier } = conversation.before(first.at).confirmation;
    if (consent !== "agreed" || !earlier || !asksForConsent(earlier) || !fits(earlier)) break;
    if ((firstAfter(conversation.agentCalls, earlier)?.at ?? first.at) < first.at) break;
    first = earlier;
  }
  return first;
}

/** The agent's message that the user agreed to before a write. */
export function proposalFor(conversation: Conversation, write: Call): Message | undefined {
  const { confirmed, proposal } = conversation.before(write.at).confirmation;
  return confirmed ? proposal : undefined;
}
