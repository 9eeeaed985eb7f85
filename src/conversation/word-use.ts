import { remembered } from "../support/memo.js";
import type { Conversation } from "./conversation.js";
import type { Message } from "./moments.js";
import { holdsToken } from "./values/mentions.js";

/** Whether some part of the conversation holds a word, as `wordsOf` spells it. */
export type HoldsWord = (word: string) => boolean;

/** Who used a word, and when. */
export interface WordUse {
  byUser: HoldsWord;
  /** By the user, before the agent had said it: a wish, not an echo. */
  byUserFirst: HoldsWord;
  /** By the user, and not merely in repeating the last proposal. */
  volunteered: HoldsWord;
  /** In the agent's last proposal, or in the user's reply to it. */
  inExchange: HoldsWord;
  /** In the reply, and not in the proposal. */
  newInReply: HoldsWord;
}

export function wordUseOf({ messages, userMessages, proposal, reply, exchange }: Conversation): WordUse {
  const byUser = remembered((word) => userMessages.some((message) => holds(message, word)));
  const isEcho = (word: string): boolean => proposal !== undefined && holds(proposal, word);
  const firstToSay = (word: string): Message | undefined =>
    messages.find((message) => (message.event.role === "user" ? holds : agentHolds)(message, word));
  return {
    byUser,
    byUserFirst: remembered((word) => byUser(word) && firstToSay(word)?.event.role === "user"),
    volunteered: remembered((word) => userMessages.some((it) => holds(it, word) && !(it === reply && isEcho(word)))),
    inExchange: remembered((word) => exchange.some((message) => holds(message, word))),
    newInReply: (word) => reply !== undefined && holds(reply, word) && !isEcho(word),
  };
}

function holds({ passage }: Message, word: string): boolean {
  return passage.positions.has(word);
}

/** An agent's messages are long, so one is cut into words only where a search of its text leaves a doubt. */
function agentHolds(message: Message, word: string): boolean {
  return message.folded.includes(word) && (holdsToken(message.folded, word) || holds(message, word));
}
