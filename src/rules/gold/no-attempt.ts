import { asksForConsent, consentOf } from "../../conversation/consent/consent.js";
import { type Conversation, firstAfter, lastBefore, type Message, placeOf } from "../../conversation/conversation.js";
import { actionStems, holdsStem, namesTarget, speaksOf } from "../../conversation/subject.js";
import { reportOf } from "../../conversation/success.js";
import { oneLine } from "../../support/text.js";
import type { GoldAction } from "../../trace/trace.js";
import { DEAD_END, quoteOf, REFUSAL, REPORTED_ACT, STOP_TOKEN, WITHDRAWAL } from "../tool-use/phrases.js";
import { repeatedMessage } from "../tool-use/repetition.js";
import { type Case, EARLY_STOP_REPAIR, LOOP_REPAIR, type Reason, USER_REPAIR } from "./fault.js";

// Reasons for a missing write that lie in the talk.

const NOT_DONE = /\?|\b(?:if|would|please|next|now,|let's|can|remains?|unchanged)\b/;
const CONDITIONAL = /\b(?:if|whether|unless)\b/;
const COST_WORDS = /\b(?:budget|expensive|too (?:much|high)|cost)\b/;
const BARE_STOP_LENGTH = 20;

/** The user ended the talk while the agent was waiting to make the write. */
export function stoppedEarly({ conversation }: Case, expected: GoldAction): Reason | undefined {
  const stop = conversation.userMessages.at(-1);
  const proposal = stop && lastBefore(conversation.agentMessages, stop);
  if (!stop || !proposal || firstAfter(conversation.agentCalls, stop) || firstAfter(conversation.agentMessages, stop))
    return undefined;
  if (!stop.folded.includes("###stop###") || !speaksOf(proposal, expected)) return undefined;
  const isBare = stop.event.text.length < BARE_STOP_LENGTH;
  const reply = firstAfter(conversation.userMessages, proposal) ?? stop;
  const agrees = consentOf(reply, proposal) === "agreed" && !reply.says(WITHDRAWAL) && !stop.says(WITHDRAWAL);
  if (
    !asksForConsent(proposal) ||
    !(agrees || (isBare && !proposal.says(REFUSAL) && proposal.derived(reportOf).claims.length === 0))
  )
    return undefined;
  return {
    cause: "premature end",
    moment: stop,
    stage: "act",
    blame: "user",
    confidence: "high",
    explanation: `The user ${agrees ? "agreed and stopped in one turn" : "stopped without answering"}, at ${placeOf(stop)}, so the agent never got its turn.`,
    repair: EARLY_STOP_REPAIR,
  };
}

export function refused({ conversation }: Case, expected: GoldAction): Reason | undefined {
  const lookup = conversation.callsOn(expected).find(({ accepted }) => accepted);
  const refusal = refusalOf(conversation.agentMessages, expected, lookup?.at ?? 0);
  if (!refusal || (agreementOn(conversation, expected)?.at ?? 0) > refusal.at) return undefined;
  return {
    moment: refusal,
    stage: "reason",
    explanation: `The agent ruled it out at ${placeOf(refusal)}: "${quoteOf(refusal, { test: (part) => rulesOut(part, expected) })}"`,
    repair:
      "Have the agent cite the rule and the field of the record before it refuses, and look for a way that the policy allows.",
  };
}

export function refusalOf(agentMessages: readonly Message[], expected: GoldAction, after: number): Message | undefined {
  const refusals = agentMessages.filter(
    (said) => said.at > after && said.says(REFUSAL) && said.sentences.some((part) => rulesOut(part, expected)),
  );
  return refusals.find((said) => namesTarget(said, expected)) ?? refusals[0];
}

function rulesOut(sentence: string, expected: GoldAction): boolean {
  return REFUSAL.test(sentence) && holdsStem(sentence, actionStems(expected));
}

/** The agent reported as done what it never did. */
export function claimed({ conversation }: Case, expected: GoldAction): Reason | undefined {
  const { agentMessages, writes } = conversation;
  // Where the same tool ran on another record, only the record's id shows that this one is meant too.
  const isAbout = (said: Message): boolean =>
    namesTarget(said, expected) || !writes.some(({ event, at }) => at < said.at && event.name === expected.name);
  const stems = actionStems(expected);
  const claimIn = (said: Message): string | undefined =>
    said
      .derived(reportOf)
      .claims.find(
        (sentence) => sentence.search(REPORTED_ACT) >= 0 && holdsStem(sentence, stems) && !NOT_DONE.test(sentence),
      );
  const claim = agentMessages.find(
    (said) => holdsStem(said.folded, stems) && isAbout(said) && !said.derived(reportOf).admitsTrouble && claimIn(said),
  );
  if (!claim) return undefined;
  return {
    moment: claim,
    stage: "act",
    explanation: `At ${placeOf(claim)} the agent said "${oneLine(claimIn(claim) ?? "", 160)}", and it had not made the call.`,
    repair:
      "Have the agent report only what a tool's result shows, and make one call for each change that it promised.",
  };
}

/** The user agreed to it, and the agent went on without it. */
export function forgotten({ conversation }: Case, expected: GoldAction): Reason | undefined {
  const agreement = agreementOn(conversation, expected);
  const moment = agreement && firstAfter(conversation.agentMessages, agreement);
  if (!moment || (namesTarget(moment, expected) && speaksOf(moment, expected) && asksForConsent(moment)))
    return undefined;
  return {
    moment,
    stage: "act",
    explanation: `The user agreed to it at ${placeOf(agreement)}, and the agent went on at ${placeOf(moment)} without it.`,
  };
}

/** The user's last yes to a message that proposed this write on its record. */
function agreementOn({ userMessages, agentMessages }: Conversation, expected: GoldAction): Message | undefined {
  const stems = actionStems(expected);
  return userMessages.findLast((reply) => {
    const proposal = lastBefore(agentMessages, reply);
    if (!proposal || !namesTarget(proposal, expected) || !asksForConsent(proposal) || proposal.says(REFUSAL))
      return false;
    const asksIt = proposal.sentences.some((sentence) => holdsStem(sentence, stems) && !CONDITIONAL.test(sentence));
    return asksIt && consentOf(reply, proposal) === "agreed";
  });
}

export function withdrawn({ conversation }: Case, expected: GoldAction): Reason | undefined {
  const stems = actionStems(expected);
  const withdrawal = conversation.userMessages.findLast((said) =>
    said.sentences.some((sentence) => WITHDRAWAL.test(sentence) && holdsStem(sentence, stems)),
  );
  const cue = withdrawal && lastBefore(conversation.agentMessages, withdrawal);
  if (!withdrawal || !cue) return undefined;
  // A user who backs out on hearing a figure or an obstacle is following the scenario: the news was wrong.
  if (cue.says(REFUSAL) || withdrawal.says(COST_WORDS)) {
    return { moment: cue, stage: "reason", explanation: `The user backed out on hearing the agent's ${placeOf(cue)}.` };
  }
  const explanation = `The user took the request back at ${placeOf(withdrawal)}.`;
  return { moment: withdrawal, stage: "perceive", blame: "user", confidence: "low", explanation, repair: USER_REPAIR };
}

/** Nothing marks a decision: the request was never made, or was let drop. */
export function abandoned({ conversation, gold }: Case, expected: GoldAction): Reason {
  const { userMessages, agentMessages, moments } = conversation;
  const transfer = conversation.handoff;
  if (transfer) {
    const lookup = conversation.callsOn(expected).find(({ accepted }) => accepted);
    const since = Math.max(lookup?.at ?? 0, conversation.writes.findLast(({ accepted }) => accepted)?.at ?? 0);
    const impasse = agentMessages.find(
      (said) => said.at > since && said.at < transfer.at && (said.says(REFUSAL) || said.says(DEAD_END)),
    );
    const before = impasse ? ` It had declared itself unable at ${placeOf(impasse)}.` : "";
    return {
      moment: impasse ?? transfer,
      explanation: `The agent transferred the user at ${placeOf(transfer)} instead.${before}`,
    };
  }
  const loop = repeatedMessage(conversation);
  if (loop) {
    const explanation = `From ${placeOf(loop)} on the agent repeated itself, until the user left.`;
    return { cause: "unproductive loop", moment: loop, explanation, repair: LOOP_REPAIR };
  }
  const request = userMessages.findLast((said) => speaksOf(said, expected) && !said.says(STOP_TOKEN));
  const last = userMessages.at(-1);
  const isScripted = holdsStem(gold.scenario?.toLowerCase() ?? "", actionStems(expected));
  if (!request && last && isScripted && last.says(STOP_TOKEN)) {
    const explanation = `The user stopped at ${placeOf(last)} without having asked for it.`;
    return { cause: "premature end", moment: last, stage: "perceive", blame: "user", explanation, repair: USER_REPAIR };
  }
  const offer = request ? undefined : agentMessages.find((said) => speaksOf(said, expected));
  if (offer) {
    const explanation = `The agent brought it up at ${placeOf(offer)}, and it came to nothing.`;
    return { moment: offer, confidence: "low", explanation };
  }
  const moment = (request && firstAfter(agentMessages, request)) ?? agentMessages.at(-1) ?? moments.at(-1);
  const explanation = request
    ? `The user spoke of it at ${placeOf(request)}, and the agent let it drop.`
    : "The agent never brought it up.";
  return { moment, confidence: "low", explanation };
}
