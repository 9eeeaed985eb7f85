import { type Conversation, firstAfter, placeOf } from "../../conversation/conversation.js";
import { holdsStem } from "../../conversation/subject.js";
import { sharedStart } from "../../conversation/text/words.js";
import { quoteOf } from "../../rules/tool-use/phrases.js";
import type { Suspect } from "./suspect.js";

const PROMISE = /\bi(?: will|'ll|'m going to| am going to) (?:now |go ahead and )?([a-z]{4,})/;

/** Work that was left undone, where no tool is known that would have done it. */
export function unattempted({
  agentCalls,
  agentMessages,
  userMessages,
  writes,
  handoff,
}: Conversation): Suspect | undefined {
  if (writes.length > 0) return undefined;
  if (handoff) {
    const account = [`The agent handed the user on at ${placeOf(handoff)}, and had tried no write.`];
    return { cause: "needless transfer", moment: handoff, signs: {}, account };
  }
  const promise = agentMessages.find((said) => {
    const verb = PROMISE.exec(said.folded)?.[1];
    const wasAsked =
      verb && userMessages.some(({ at, folded }) => at < said.at && holdsStem(folded, [sharedStart(verb)]));
    return wasAsked && !firstAfter(agentCalls, said);
  });
  // With no call at all, it may be a chat that needs none.
  if (!promise || agentCalls.length === 0) return undefined;
  const account = [`At ${placeOf(promise)} the agent said "${quoteOf(promise, PROMISE)}", and no call followed.`];
  return { cause: "missing write", moment: promise, signs: {}, account };
}
