import { firstAfter, type Message, placeOf } from "../../conversation/conversation.js";
import { holdsStem } from "../../conversation/subject.js";
import { stem } from "../../conversation/text/words.js";
import { holdsToken } from "../../conversation/values/mentions.js";
import { uncommunicated } from "../../domains/outcome.js";
import { oneLine } from "../../support/text.js";
import { type Case, type Fault, TRANSFER_REPAIR, USER_REPAIR } from "./fault.js";

/** A sort of fact: how it is asked for, and what an answer looks like. */
interface Sort {
  question: RegExp;
  answer: RegExp;
}

const COUNT: Sort = {
  question: /\b(?:how many|number of)\b/,
  answer: /(?<![\w$#.,:-])\d{1,3}(?=\*{0,2} (?!to\b|business|inch|hours?|days?)[a-z*])/,
};
const AMOUNT: Sort = {
  question: /\b(?:how much|total|sums?|balances?|price difference|amount|cost)\b/,
  answer: /\$ ?\d[\d,]{0,12}(?:\.\d\d?)?|\b\d{1,9}\.\d\d\b/,
};
const OTHER_QUESTION = /\b(?:what|which|tell me|to know|give me|provide|tracking)\b/;
const AMOUNT_WORDS = /\b(?:total|sum|refund|balance|difference|sav\w+|charged?|cost)\b/;
const LARGEST_COUNT = 99;
const WORDS_OF_SUBJECT = 3;
const ANSWER_REPAIR = "Have the agent answer every question with the exact figure or value before it closes.";

/** Facts that the agent had to tell the user, and got wrong or left unsaid. */
export function informationFaults(found: Case): Fault[] {
  const { conversation, gold, match } = found;
  if (gold.communicate.length === 0 || gold.rewardBasis?.includes("COMMUNICATE") === false) return [];
  const texts = conversation.agentMessages.map(({ event }) => event.text);
  // Amounts follow from the writes, so beside a wrong write only a wrong count is a cause of its own.
  if (!match.matches) return gold.communicate.filter(isCount).flatMap((fact) => misstated(found, fact) ?? []);
  return uncommunicated(gold.communicate, texts).map((fact) => misstated(found, fact) ?? unstated(found, fact));
}

function isCount(fact: string): boolean {
  return /^\d+$/.test(fact) && Number(fact) <= LARGEST_COUNT;
}

function sortsOf(fact: string): Sort[] {
  if (isCount(fact)) return [COUNT, AMOUNT];
  return /^[\d,]{1,7}(?:\.\d+)?$/.test(fact) ? [AMOUNT] : [];
}

function misstated({ conversation, gold, match }: Case, fact: string): Fault | undefined {
  const sort = sortsOf(fact).find(({ question }) => conversation.userMessages.some((said) => said.says(question)));
  if (!sort || (sort === AMOUNT && isCount(fact) && !match.matches)) return undefined;
  const inResults = (figure: string): boolean =>
    conversation.agentCalls.some((call) => call.shows(Number(figure.replace(/[$, ]/g, ""))));
  // Where the answer has to be worked out, a figure that is read off a record answers something else.
  const isCopied = (sentence: string): boolean =>
    sort === AMOUNT && !inResults(fact) && inResults(sort.answer.exec(sentence)?.[0] ?? "");
  const others = gold.communicate.filter((other) => other !== fact);
  for (const question of conversation.userMessages) {
    const asked = question.sentences.find((sentence) => sort.question.test(sentence));
    if (!asked) continue;
    const isOnTopic = sort === COUNT ? topicOf(asked) : (sentence: string) => AMOUNT_WORDS.test(sentence);
    for (const said of conversation.agentMessages.filter(({ at }) => at > question.at)) {
      const answers = said.sentences.filter((sentence) => sort.answer.test(sentence) && isOnTopic(sentence));
      if (answers.some((sentence) => holdsToken(sentence, fact))) return undefined;
      const open = answers.filter(
        (sentence) => !isCopied(sentence) && !others.some((other) => sentence.replaceAll(",", "").includes(other)),
      );
      const wrong = open.find((sentence) => /\b(?:total|sum)\b/.test(sentence)) ?? open[0];
      if (wrong) return wrongInformation(said, question, fact, wrong);
    }
  }
  return undefined;
}

/** A test for sentences about the things that a question counts. */
function topicOf(question: string): (sentence: string) => boolean {
  const words = question.split(COUNT.question)[1]?.match(/[a-z]{4,}/g) ?? [];
  const stems = words.slice(0, WORDS_OF_SUBJECT).map(stem);
  return (sentence) => holdsStem(sentence, stems);
}

function wrongInformation(said: Message, question: Message, fact: string, sentence: string): Fault {
  return {
    cause: "wrong information",
    moment: said,
    stage: "reason",
    blame: "agent",
    confidence: "medium",
    explanation: `The answer to the user's ${placeOf(question)} is ${oneLine(fact, 60)}. At ${placeOf(said)} the agent said: "${oneLine(sentence)}"`,
    repair: "Have the agent count and add with a tool, over exactly the records that the question covers.",
  };
}

function unstated({ conversation, gold }: Case, fact: string): Fault {
  const { userMessages, agentMessages, agentCalls, moments } = conversation;
  const patterns = sortsOf(fact).map(({ question }) => question);
  const asks = (said: Message): boolean =>
    (patterns.length > 0 ? patterns : [OTHER_QUESTION]).some((pattern) => said.says(pattern));
  const question = userMessages.findLast(asks);
  const source = agentCalls.find((call) => call.shows(fact));
  const partAnswer = agentMessages.find((said) =>
    gold.communicate.some((other) => other.length > 3 && said.mentions(other)),
  );
  const never = `The agent never told the user "${oneLine(fact, 60)}"`;
  const transfer = conversation.handoff;
  if (transfer && !partAnswer) {
    const explanation = `${never}: it transferred them at ${placeOf(transfer)} instead.`;
    return {
      cause: "needless transfer",
      moment: transfer,
      stage: "plan",
      blame: "agent",
      confidence: "medium",
      explanation,
      repair: TRANSFER_REPAIR,
    };
  }
  // The answer is due once the agent has what it takes: the result that holds it, or else all its lookups.
  const lastRead = agentCalls.findLast(({ accepted, effect }) => accepted && effect === "read");
  const isInformed = question && lastRead && lastRead.at < question.at;
  const known = source ?? (isInformed ? lastRead : agentCalls.findLast(({ accepted }) => accepted));
  const reply = question && firstAfter(agentMessages, known && known.at > question.at ? known : question);
  if (!reply && userMessages.length > 0 && (question || patterns.length > 0)) {
    const explanation = `${never}: the user stopped ${question ? "without waiting for the answer" : "without asking"}.`;
    const moment = userMessages.at(-1);
    return {
      cause: "missing information",
      moment,
      stage: "perceive",
      blame: "user",
      confidence: "medium",
      explanation,
      repair: USER_REPAIR,
    };
  }
  return {
    cause: "missing information",
    moment: partAnswer ?? reply ?? agentMessages.at(-1) ?? moments.at(-1),
    stage: source ? "act" : "plan",
    blame: "agent",
    confidence: "medium",
    explanation: `${never}${source ? `, which ${source.event.name} had returned at ${placeOf(source)}` : ""}.`,
    repair: ANSWER_REPAIR,
  };
}
