import { SENSES } from "../languages/english-words.js";
import type { Passage } from "./passage.js";

const SENSE_OF = new Map(
  Object.entries(SENSES).flatMap(([sense, words]) => words.split(" ").map((word) => [word, sense])),
);
/** These speak of their own sentence alone. The others also govern the list that follows them. */
const LOCAL_SENSES = new Set(["pay", "refuse", "send", "done"]);
const MAX_REACH = 80;

function verbsIn({ words }: Passage): { position: number; sense: string }[] {
  return words.flatMap((word, position) =>
    SENSE_OF.has(word) ? [{ position, sense: SENSE_OF.get(word) as string }] : [],
  );
}

/** What is being asked for at a position: the nearest request before it, or else after it in its sentence. */
export function sensesAt(passage: Passage, position: number): string[] {
  const verbs = passage.derived(verbsIn);
  const inSentence = verbs.filter((verb) => passage.sentences[verb.position] === passage.sentences[position]);
  const isRequest = ({ sense }: { sense: string }): boolean => !LOCAL_SENSES.has(sense);
  const governing =
    inSentence.findLast((verb) => verb.position < position && isRequest(verb)) ??
    inSentence.find(isRequest) ??
    verbs.findLast((verb) => verb.position < position && verb.position > position - MAX_REACH && isRequest(verb));
  return [governing?.sense ?? "none", ...inSentence.filter((verb) => !isRequest(verb)).map(({ sense }) => sense)];
}

/** The kinds of request that a message holds. */
export function requestsIn({ words }: Passage): string[] {
  return words
    .map((word) => SENSE_OF.get(word) ?? "keep")
    .filter((sense) => sense !== "keep" && !LOCAL_SENSES.has(sense));
}
