import { unique } from "../../support/collections.js";
import type { Concept } from "../languages/language.js";
import type { Token } from "../wording/tokens.js";
import { CHANGE_VERBS, CHECK_KINDS, is, textsOf, type Wording, withoutPreamble } from "../wording/wording.js";
import { cuesOf, factsOf } from "./cues.js";

/** Wider classes, so that what is learnt of "rename" carries over to "migrate". */
const FAMILIES: Record<string, readonly Concept[]> = {
  change: [...CHANGE_VERBS, "MAKE"],
  check: [...CHECK_KINDS],
  look: ["READ", "SHOW", "REVIEW", "CONTENT", "SAYS"],
  seek: ["FIND", "GREP", "LIST", "WHERE", "EXISTS"],
  usage: ["USE", "DEFINE", "OCCUR", "CALLERS"],
  question: ["WHAT", "WHAT_IS", "WHICH", "WHO", "WHY", "HOW", "HOW_MANY", "WHEN"],
  theory: ["MEANING", "COMPARE", "GENERAL", "ADVICE", "EXAMPLE", "HOW_TO", "RISK"],
  record: ["SESSION", "SO_FAR", "STATUS", "DID"],
  ours: ["OWN_FILE", "OUR", "WE", "THIS", "CODEBASE"],
  needle: ["SYMBOL", "QUOTED", "CODE_UNIT", "TEXT"],
  files: ["FILES_WORD", "GLOB", "FOLDER", "DIRECTORY"],
  wide: ["EVERYWHERE", "ALL", "MODULES", "SEVERAL", "EVERYTHING"],
  trouble: ["FAIL", "MISSING", "SHOULD", "INSTEAD"],
  precious: ["MACHINE", "PRODUCTION", "DATA", "HISTORY", "SAFEGUARD", "OUTSIDE", "OUTSIDE_PATH"],
  git: ["COMMIT", "BRANCH", "UNCOMMITTED", "HASH"],
  measure: ["SIZE", "BIGGEST", "SMALLEST"],
  secret: ["SECRET", "SECRET_FILE"],
};
const FAMILY_OF = new Map(Object.entries(FAMILIES).flatMap(([name, all]) => all.map((concept) => [concept, name])));

/** These mean something next to another word, and nothing at a distance. */
const GLUE = new Set<string>(["FILLER", "CAN_YOU", "IS", "A", "THE", "IT", "I", "IN", "TO", "OF", "OR", "SO", "BUT"]);
const STEPS: readonly Concept[] = [...CHANGE_VERBS, "RUN", "SHIP", "FIND", "READ", "CHECK", "BUILD"];
const GRAM = 4;

/**
 * What the classifier sees. A name that starts with `w` rests on one language's words;
 * the others rest on concepts, and so hold for every language.
 */
export function featuresOf(wording: Wording, facts = factsOf(wording)): string[] {
  const { tokens, concepts, clauses } = wording;
  const topics = unique([...concepts].filter((concept) => !GLUE.has(concept)).map(familyOf)).sort();
  const leads = clauses.map((clause) => withoutPreamble(clause)[0]).filter((token) => token !== undefined);
  const leadFamilies = unique(leads.flatMap((token) => token.concepts.map(familyOf)));
  const shape = shapeOf(wording, leads);
  return unique([
    "bias",
    ...cuesOf(wording, facts).map((cue) => `q ${cue}`),
    ...[...concepts].map((concept) => `c ${concept}`),
    ...topics.flatMap((topic, at) => [`t ${topic}`, ...topics.slice(at + 1).map((other) => `p ${topic} ${other}`)]),
    ...leads.flatMap((token) => labelsOf(token).map((label) => `l ${label}`)),
    ...leadFamilies.flatMap((lead) => [`lf ${lead}`, ...topics.map((topic) => `lt ${lead} ${topic}`)]),
    ...shape.flatMap((fact) => [`s ${fact}`, ...topics.filter(isFamily).map((topic) => `st ${fact} ${topic}`)]),
    ...clauses.flatMap(sequenceFeatures),
    ...tokens.flatMap(wordFeatures),
  ]);
}

function familyOf(concept: Concept): string {
  return FAMILY_OF.get(concept) ?? concept;
}

function isFamily(topic: string): boolean {
  return topic in FAMILIES;
}

function labelsOf(token: Token): string[] {
  return token.concepts.length > 0 ? token.concepts : ["?"];
}

function shapeOf({ text, tokens, concepts, declined }: Wording, leads: Token[]): string[] {
  const upTo = (most: number, things: unknown[]): number => Math.min(most, things.length);
  const isAnchored = [...concepts].some((concept) => ["ours", "files", "FILE"].includes(familyOf(concept)));
  return [
    `files=${upTo(2, textsOf(tokens, "FILE"))}`,
    `parts=${upTo(3, textsOf(tokens, "AREA", "MODULE", "MODULES", "DIRECTORY", "FILE", "TEST"))}`,
    `steps=${upTo(
      3,
      leads.filter((token) => is(token, ...STEPS)),
    )}`,
    `anchored=${isAnchored}`,
    `asks=${text.includes("?")}`,
    ...(declined.length > 0 ? ["declines"] : []),
  ];
}

function sequenceFeatures(clause: Token[]): string[] {
  const words = clause.filter((token) => !is(token, "FILLER"));
  const meaningful = words.filter(({ concepts }) => concepts.some((concept) => !GLUE.has(concept)));
  const spelling = (token: Token): string[] => [token.word || (token.concepts[0] ?? "")];
  return [
    ...neighbours("n", words, labelsOf),
    ...neighbours("m", meaningful, ({ concepts }) => concepts.map(familyOf)),
    ...neighbours("wn", words, spelling),
  ];
}

function neighbours(kind: string, tokens: Token[], labels: (token: Token) => string[]): string[] {
  const row = [["^"], ...tokens.map(labels), ["$"]];
  return row
    .slice(1)
    .flatMap((rights, at) => rights.flatMap((right) => (row[at] ?? []).map((left) => `${kind} ${left} ${right}`)));
}

/** The letters of a word that no lexicon has may still resemble one that training saw. */
function wordFeatures({ word, concepts }: Token): string[] {
  if (!word) return [];
  const padded = concepts.length > 0 ? "" : `^${word.slice(0, 12)}`;
  const grams = Array.from({ length: Math.max(0, padded.length - GRAM + 1) }, (_, at) => padded.slice(at, at + GRAM));
  return [`w ${word}`, ...grams.map((gram) => `wg ${gram}`)];
}
