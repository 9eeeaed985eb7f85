import type { Feature } from "../../stats/linear.js";
import { countBy } from "../../support/collections.js";
import { remembered } from "../../support/memo.js";
import type { Perception } from "../slots.js";

/** Which words and record states may become features. Fitting passes a strict one; unknown features weigh nothing. */
export interface Vocabulary {
  hasWord(word: string): boolean;
  hasState(state: string): boolean;
}

const ANYTHING: Vocabulary = { hasWord: () => true, hasState: () => true };

/** A larger value lets a feature's weight grow faster. Facts that hold for the rest of a conversation tell least. */
const [DECISIVE, LINGERING] = [2, 0.6];
/** The length, as a vector, of all the words of a place. */
const MASS = { request: 4.2, proposal: 3.4, open: 3.4 };
type Place = keyof typeof MASS;
const PLACES = Object.keys(MASS) as Place[];

const NAMERS = PLACES.map((place) => [place, remembered((word) => `${place} ${word}`)] as const);

/** The situation as sparse features, which each tool weighs in its own way. */
export function situationFeatures(perception: Perception, vocabulary = ANYTHING): Feature[] {
  const { calls, words, leads, states, reply_cue: consent = perception.consent } = perception;
  const turn = calls.filter((call) => call.this_turn);
  const phase = turn.length === 0 ? "opening" : "continuing";
  const [last, beforeLast] = [calls.at(-1), calls.at(-2)];
  const decisive = [
    `${phase} last ${last?.name} ${last?.outcome}`,
    `last ${last?.name} after ${beforeLast?.name}`,
    ...perception.progress,
  ];
  const features: Feature[] = [
    "bias",
    phase,
    `${phase} consent ${consent}`,
    `user turns ${Math.min(perception.user_turns, 5)}`,
    ...decisive.map((name): Feature => [name, DECISIVE]),
    ...leads.map((lead): Feature => (lead.startsWith("unused") ? [lead, LINGERING] : lead)),
    ...states.filter((state) => vocabulary.hasState(state.slice(state.indexOf(" ") + 1))),
  ];
  for (const [name, count] of countBy(calls, (call) => `${call.name} ${call.outcome}`)) {
    features.push([`called ${name}`, LINGERING]);
    if (count > 1) features.push([`called ${name} ${Math.min(count, 4)} times`, LINGERING]);
  }
  for (const name of new Set(turn.map((call) => call.name))) features.push(`this turn ${name}`);

  for (const [place, nameOf] of NAMERS) {
    const value = Math.min(1, MASS[place] / Math.sqrt(words[place].length));
    for (const word of words[place]) if (vocabulary.hasWord(word)) features.push([nameOf(word), value]);
  }
  return features;
}
