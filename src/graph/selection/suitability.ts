import { A_PERSON } from "../../conversation/languages/english-words.js";
import { stem } from "../../conversation/text/words.js";
import { wordsOfName } from "../../conversation/tools/effect.js";
import { type Encoded, encode } from "../../stats/encoded.js";
import type { Feature, Features } from "../../stats/linear.js";
import { countBy, sum, unique } from "../../support/collections.js";
import { memo } from "../../support/memo.js";
import type { ToolSpec } from "../../trace/tools.js";
import type { Perception } from "../slots.js";

/** A word of a tool's name, with its share of the name: less when other tools have it too. */
type NameWord = readonly [word: string, share: number];

const SHORTEST_WORD = 3;
const WHOLE_NAME = 0.99;
const TELLING_SHARE = 0.3;
const PERSON = new Set(A_PERSON.map(stem));

const namesOf = new WeakMap<readonly ToolSpec[], NameWord[][]>();
const known = new WeakMap<Perception, WeakMap<readonly ToolSpec[], Encoded>>();

/** For each tool in turn, how well it fits the situation, in terms that hold for any tool. */
export function suitability(perception: Perception, { tools }: { tools: readonly ToolSpec[] }): Encoded {
  const byTools = memo(known, perception, () => new WeakMap<readonly ToolSpec[], Encoded>());
  return memo(byTools, tools, () => describeTools(perception, tools));
}

function describeTools(perception: Perception, tools: readonly ToolSpec[]): Encoded {
  const { calls, words, reply_cue: consent = perception.consent } = perception;
  const names = memo(namesOf, tools, () => nameWords(tools));
  const places = Object.entries(words).map(([place, said]) => ({ place, said: new Set(said) }));
  const phase = calls.at(-1)?.this_turn ? "continuing" : "opening";
  const [isAsked, isOffered] = [words.request, words.proposal].map((said) => said.some((word) => PERSON.has(word)));
  const openWrites = names.filter((_, at) => tools[at]?.effect === "write" && !isCalledNow(perception, tools[at]));
  // Requests are served in the order in which they are named.
  const telling = new Set<string>();
  for (const name of openWrites) for (const [word, share] of name) if (share > TELLING_SHARE) telling.add(word);
  const firsts = (["request", "proposal"] as const).map((place) => ({
    place,
    word: words[place].find((word) => telling.has(word)),
  }));
  const featuresOf = (tool: ToolSpec, position: number): Features => {
    const { name, effect } = tool;
    const own = names[position] ?? [];
    const past = isCalledNow(perception, tool)
      ? "this turn"
      : calls.some((call) => call.name === name)
        ? "earlier"
        : "never";
    const features: Feature[] = [`${effect} called ${past}`, `${effect} ${phase} consent ${consent}`];
    features.push(...repetitions(calls, tool, phase));
    if (isAsked || isOffered) features.push(`${effect}, person asked ${isAsked}, offered ${isOffered}`);
    if (words.open.length > 0) features.push(`${effect} with a record in focus`);
    for (const { place, word } of openWrites.includes(own) ? firsts : [])
      if (own.some(([part]) => part === word)) features.push(`named first in ${place}`);
    for (const { place, said } of places) {
      let overlap = 0;
      for (const [word, share] of own) if (said.has(word)) overlap += share;
      if (overlap === 0) continue;
      const named = `named in ${place}`;
      features.push(named, [`${named}, ${effect}`, overlap], [`${named}, called ${past}`, overlap]);
      features.push([`${named}: ${name}`, overlap]);
      if (overlap > WHOLE_NAME) features.push(`${named} in full`);
    }
    return features;
  };
  return encode(tools.map(featuresOf));
}

function isCalledNow({ calls }: Perception, tool: ToolSpec | undefined): boolean {
  return calls.some((call) => call.this_turn && call.name === tool?.name);
}

/** An agent tends to do what it has done before in the same conversation. */
function repetitions(calls: Perception["calls"], { name, effect }: ToolSpec, phase: string): string[] {
  const [last, own] = [calls.at(-1), calls.findLast((call) => call.name === name)];
  if (!last || !own) return [];
  const features = [`${effect} ${phase}, was ${own.outcome}`];
  if (own === last) features.push(`${effect} ${phase}, again after ${last.outcome}`);
  if (own === last && calls.at(-2)?.name === name) features.push(`${phase}, a third time after ${last.outcome}`);
  const isLikeLast = (at: number): boolean => calls[at]?.name === last.name && calls[at]?.outcome === last.outcome;
  if (calls.some((call, at) => call.name === name && isLikeLast(at - 1))) features.push(`${phase}, followed before`);
  return features;
}

function nameWords(tools: readonly ToolSpec[]): NameWord[][] {
  const names = tools.map(({ name }) => unique(wordsOfName(name).map(stem)).filter((w) => w.length >= SHORTEST_WORD));
  const counts = countBy(names.flat(), (word) => word);
  const rarity = (word: string): number => 1 / (counts.get(word) ?? 1);
  return names.map((words) => words.map((word) => [word, rarity(word) / sum(words.map(rarity))]));
}
