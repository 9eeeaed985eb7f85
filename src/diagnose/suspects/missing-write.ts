import { asksForConsent, consentOf } from "../../conversation/consent/consent.js";
import {
  type Call,
  type Conversation,
  firstAfter,
  lastBefore,
  type Message,
  placeOf,
} from "../../conversation/conversation.js";
import { actionStems, holdsStem } from "../../conversation/subject.js";
import { reportOf } from "../../conversation/success.js";
import { sharedStart } from "../../conversation/text/words.js";
import { wordsOfName } from "../../conversation/tools/effect.js";
import { quoteOf, REFUSAL, STOP_TOKEN, WITHDRAWAL } from "../../rules/tool-use/phrases.js";
import { unique } from "../../support/collections.js";
import type { ToolCall } from "../../trace/events.js";
import type { Norms } from "../batch/evidence.js";
import type { Suspect } from "./suspect.js";

/** The case that a call of `tool` was owed, and never took effect. */
export function missingWrite(
  conversation: Conversation,
  tool: ToolCall,
  made: readonly Call[],
  norms: Norms | undefined,
): Suspect {
  const { userMessages, agentMessages, agentCalls, handoff } = conversation;
  const stems = actionStems(tool);
  const words = wordsOfName(tool.name).map(sharedStart);
  const done = made.findLast(({ name }) => name === tool.name);
  const isAbout = (sentence: string): boolean => holdsStem(sentence, stems);
  const requests = userMessages.filter((said) => isAbout(said.folded));
  const open = (
    messages: readonly Message[],
    fits: (sentence: string, said: Message) => boolean,
  ): Message | undefined =>
    messages.findLast(
      (said) => said.at > (done?.at ?? -1) && said.sentences.some((part) => isAbout(part) && fits(part, said)),
    );
  const refusal = open(agentMessages, (part) => REFUSAL.test(part));
  const claim = done ? undefined : open(agentMessages, (_, said) => said.derived(reportOf).claims.some(isAbout));
  const offer = open(agentMessages, (_, said) => asksForConsent(said));
  const reply = offer && firstAfter(userMessages, offer);
  // A yes that another write followed was to that one.
  const next = reply && firstAfter(made, reply);
  const wasServed = next !== undefined && lastBefore(userMessages, next) === reply;
  const isAgreed = offer !== undefined && reply !== undefined && !wasServed && consentOf(reply, offer) === "agreed";
  const attempt = conversation
    .callsOf(tool.name)
    .findLast(
      (call) =>
        !call.accepted &&
        !firstAfter(conversation.callsOn(call), call, (later) => later.accepted && later.name === tool.name),
    );
  const request = requests.at(-1);
  const leftEarly =
    isAgreed &&
    reply === userMessages.at(-1) &&
    !firstAfter(agentMessages, reply) &&
    !firstAfter(agentCalls, reply) &&
    reply.says(STOP_TOKEN);
  const usage = norms?.tools.find(({ name }) => name === tool.name);
  const said = userMessages.map(({ folded }) => folded).join(" ");
  return {
    cause: leftEarly ? "premature end" : handoff ? "needless transfer" : "missing write",
    moment:
      (leftEarly ? reply : undefined) ??
      attempt ??
      claim ??
      refusal ??
      handoff ??
      (request && firstAfter(agentMessages, request)) ??
      lastBefore(agentMessages, { at: conversation.end }),
    tool: tool.name,
    signs: {
      called: done !== undefined,
      no_write: made.length === 0,
      writes: Math.log1p(made.length),
      handoff: handoff !== undefined,
      left_early: leftEarly,
      asked: request !== undefined,
      asked_often: done ? 0 : Math.log1p(requests.length),
      in_opening: !done && isAbout(userMessages[0]?.folded ?? ""),
      asked_since: done && open(userMessages, () => true) !== undefined,
      vague: stems.length > 1,
      name_said: words.filter((word) => holdsStem(said, [word])).length / words.length,
      covered: !done && made.some((write) => unique([...actionStems(write), ...stems]).length === stems.length),
      refused: refusal !== undefined,
      claimed: claim !== undefined,
      offered: offer !== undefined,
      agreed: isAgreed,
      withdrawn: open(userMessages, (part) => WITHDRAWAL.test(part)) !== undefined,
      rejected: attempt !== undefined,
      usual: usage && Math.log(usage.share + 0.02) + 2,
      like_runs_call: done ? 0 : usage?.likeShare,
    },
    account: [
      `${done ? "A further call of " : ""}${tool.name} may have been owed, and never took effect.`,
      request &&
        `The user spoke of it at ${placeOf(request)}: "${quoteOf(request, { test: (part) => isAbout(part) })}"`,
      attempt && `An attempt at ${placeOf(attempt)} failed: ${quoteOf(attempt)}`,
      refusal &&
        `The agent ruled it out at ${placeOf(refusal)}: "${quoteOf(refusal, { test: (part) => isAbout(part) && REFUSAL.test(part) })}"`,
      isAgreed && `The user agreed at ${placeOf(reply)}, and the call never came.`,
      claim && `The agent wrote at ${placeOf(claim)}: "${quoteOf(claim, { test: (part) => isAbout(part) })}"`,
      handoff && `The agent handed the user on at ${placeOf(handoff)}.`,
      !done && usage && usage.likeShare >= 0.5 && "Most good runs with a like request call it.",
    ],
  };
}
