import type { Conversation } from "../../conversation/conversation.js";
import { find, phraseOf } from "../../conversation/text/passage.js";
import { wordsOf } from "../../conversation/text/words.js";
import type { HoldsWord } from "../../conversation/word-use.js";
import { quoted } from "../conditions.js";
import { type Choice, type Option, tellingWords } from "./choice.js";
import { type Doubt, isHint } from "./doubt.js";

const ASKS_LEAST = /\b(?:cheapest|least expensive|lowest[- ]price)/;
const ASKS_MOST = /\b(?:most expensive|priciest|highest[- ]price)/;
const EXCLUDES = ["keep", "keeping", "except", "not", "no", "remain", "only", "but"];
const THE_REST = ["other", "rest"];
const AS_BEFORE = ["original", "same"];

interface Check {
  kind: Doubt["kind"];
  /** The option that the conversation points at, or leaves as likely as the picked one. */
  rival(choice: Choice, conversation: Conversation): Option | undefined;
  message(picked: string, rival: string): string;
}

const hits = (option: Option, other: Option, said: HoldsWord): number =>
  tellingWords(option, other).filter(said).length;
const fitsBetter = (rival: Option, picked: Option, said: HoldsWord): boolean =>
  hits(rival, picked, said) > hits(picked, rival, said);
const untold = ({ picked, rivals }: Choice, said: HoldsWord): Option | undefined =>
  rivals.find((rival) => hits(picked, rival, said) === 0);
const isNamed = ({ value }: Option, { exchange }: Conversation): boolean =>
  exchange.some((message) => message.mentions(value));

const CHECKS: Check[] = [
  {
    kind: "contradicted",
    rival: agreedInstead,
    message: (picked, rival) => `the user agreed to ${rival}, not to ${picked}. Use that, or ask again.`,
  },
  {
    kind: "unstated",
    rival: (choice, conversation) =>
      isNamed(choice.picked, conversation) ? undefined : untold(choice, conversation.words.inExchange),
    message: (picked, rival) =>
      `what the user agreed to does not tell ${picked} from ${rival}. Name one, and get a yes.`,
  },
  {
    kind: "left-out",
    rival: ({ picked, rivals, role }, conversation) =>
      role === "part" ? rivals.find((it) => namedTogether(picked, it, conversation)) : undefined,
    message: (picked, rival) => `${rival} was named along with ${picked}, and is left out. Add it, or ask.`,
  },
  {
    kind: "unasked-switch",
    rival: (choice, conversation) =>
      choice.replaces && untold(choice, conversation.words.volunteered) ? choice.replaces : undefined,
    message: (picked, rival) => `the record has ${rival}, and the user did not name ${picked}. Ask which they want.`,
  },
  {
    kind: "outmatched",
    rival: ({ picked, rivals, role }, conversation) =>
      role === "new" ? rivals.find((it) => fitsBetter(it, picked, conversation.words.byUserFirst)) : undefined,
    message: (picked, rival) => `the user's own words fit ${rival} better than ${picked}. Check which they mean.`,
  },
  {
    kind: "undetermined",
    rival: (choice, conversation) => (choice.role === "part" ? undefined : untold(choice, conversation.words.byUser)),
    message: (picked, rival) => `nothing that the user said tells ${picked} from ${rival}. Ask which they want.`,
  },
  {
    kind: "not-extreme",
    rival: (choice, conversation) => (choice.role === "new" ? moreExtreme(choice, conversation) : undefined),
    message: (picked, rival) =>
      `the user asked for the lowest or highest amount, and ${rival} goes further than ${picked}.`,
  },
];

/** Whether the conversation points at the record that the agent picked, or at another. */
export function doubtsAboutChoice(choice: Choice, conversation: Conversation): Doubt[] {
  return run(
    CHECKS.filter((check) => !isHint(check)),
    choice,
    conversation,
  );
}

export function hintsAboutChoice(choice: Choice, conversation: Conversation): Doubt[] {
  return run(CHECKS.filter(isHint), choice, conversation);
}

function run(checks: readonly Check[], choice: Choice, conversation: Conversation): Doubt[] {
  return checks.flatMap(({ kind, rival, message }) => {
    const found = rival(choice, conversation);
    return found
      ? [
          {
            kind,
            argument: choice.argument,
            message: `${choice.argument}: ${message(quoted(choice.picked.value), quoted(found.value))}`,
          },
        ]
      : [];
  });
}

function agreedInstead({ picked, rivals, role }: Choice, conversation: Conversation): Option | undefined {
  if (isNamed(picked, conversation) || (role === "kept" && AS_BEFORE.some(conversation.words.inExchange)))
    return undefined;
  if (role === "part" && (isCalledBy(picked, conversation) || THE_REST.some(conversation.words.newInReply)))
    return undefined;
  // The user's answer overrules the proposal.
  const better = rivals.filter(
    (rival) =>
      fitsBetter(rival, picked, conversation.words.inExchange) &&
      hits(picked, rival, conversation.words.newInReply) === 0,
  );
  const named = better.filter((rival) => isNamed(rival, conversation));
  // Several ids make a list of options, and the user may have picked from it in words.
  if (named.length === 1 && role !== "part") return named[0];
  return better.find(
    (rival) =>
      hits(picked, rival, conversation.words.inExchange) === 0 &&
      (role !== "part" || isNamed(rival, conversation) || isCalledBy(rival, conversation)),
  );
}

function isCalledBy({ record: { name } }: Option, conversation: Conversation): boolean {
  if (typeof name !== "string") return false;
  return (
    conversation.exchange.some((message) => message.mentions(name)) ||
    wordsOf(name).every(conversation.words.inExchange)
  );
}

/** Whether one sentence of the exchange names both, and holds no word that would set one apart. */
function namedTogether(picked: Option, rival: Option, { exchange }: Conversation): boolean {
  const [mine, theirs] = [picked.record.name, rival.record.name];
  if (typeof mine !== "string" || typeof theirs !== "string" || mine === theirs) return false;
  if (!exchange[0]?.mentions(theirs)) return false;
  return exchange.every((message, position) => {
    const passage = message.passage;
    const sentencesOf = (text: string): (number | undefined)[] =>
      find(passage, phraseOf(text)).map((start) => passage.sentences[start]);
    const excluded = EXCLUDES.flatMap(sentencesOf);
    const [withMine, withTheirs] = [sentencesOf(mine), sentencesOf(theirs)];
    // A bare yes leaves the proposal standing.
    if (position > 0 && withMine.length === 0) return true;
    return withMine.some((sentence) => withTheirs.includes(sentence) && !excluded.includes(sentence));
  });
}

function moreExtreme(
  { picked, rivals }: Choice,
  { userMessages, words: { byUser } }: Conversation,
): Option | undefined {
  const asks = (pattern: RegExp): number => Number(userMessages.some((message) => message.says(pattern)));
  const direction = asks(ASKS_MOST) - asks(ASKS_LEAST);
  const [field, amount] = Object.entries(picked.record).find(([, value]) => typeof value === "number") ?? [];
  if (field === undefined || direction === 0) return undefined;
  const goesFurther = ({ record }: Option): boolean => (Number(record[field]) - Number(amount)) * direction > 0;
  return rivals.find((rival) => goesFurther(rival) && hits(picked, rival, byUser) === 0);
}
