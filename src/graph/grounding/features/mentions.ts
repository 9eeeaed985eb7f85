import { EXCLUDING } from "../../../conversation/languages/english-words.js";
import type { Passage } from "../../../conversation/text/passage.js";
import { sensesAt } from "../../../conversation/text/verbs.js";
import type { Turn } from "../../../conversation/turns.js";
import type { Rival } from "./rivals.js";

/**
 * How a message treats one rival. `id` and `name`: it singles it out so. `all`: it names every rival. `out`: it names
 * only others. `twin`: it means another of the same name. `kept`: it is named to be left alone. `other`: for another
 * kind of request.
 */
type Treatment = "id" | "name" | "all" | "out" | "twin" | "kept" | "other";

const SIDE = {
  id: "for",
  name: "for",
  all: "neither",
  out: "past",
  twin: "against",
  kept: "against",
  other: "against",
};
const MAX_RIVALS = 40;
const MAX_TURNS = 3;

/** Sums up, for each rival, what the latest messages that speak of any of them make of it. */
export function addMentionFeatures(turns: readonly Turn[], rivals: readonly Rival[], senses: readonly string[]): void {
  if (rivals.length < 2 || rivals.length > MAX_RIVALS) return;
  const telling = turns.filter((turn) => rivals.some(({ places }) => places.has(turn))).slice(0, MAX_TURNS);
  const byTurn = telling.map((turn) => treatmentsIn(turn, rivals, senses));
  const [ofUser, ofAgent] = [true, false].map((isUser) => byTurn[telling.findIndex((turn) => turn.isUser === isUser)]);
  for (const [at, { features }] of rivals.entries()) {
    const decisive = byTurn.find((all) => all[at] !== "all")?.[at];
    features.push(
      `singled ${decisive}`,
      `singled by user ${ofUser?.[at]}`,
      `singled by agent ${ofAgent?.[at]}`,
      `singled by both ${ofUser?.[at]} ${ofAgent?.[at]}`,
    );
    // Group rare features, so that they have enough examples to learn from.
    for (const [position, all] of byTurn.slice(0, 2).entries())
      features.push(`singled ${SIDE[all[at] ?? "all"]}@${telling[position]?.window}`);
    features.push(`singled ${SIDE[decisive ?? "all"]} at last`);
  }
}

function treatmentsIn(turn: Turn, rivals: readonly Rival[], senses: readonly string[]): Treatment[] {
  const facts = rivals.map(({ candidate, description: { details, heard }, places }) => ({
    isSaid: candidate.mentions.some((mention) => mention.turn === turn),
    starts: places.get(turn) ?? [],
    fit:
      heard
        .get(turn.window)
        ?.reduce((total, strength, at) => total + (details[at]?.place === "part" ? 0 : strength), 0) ?? 0,
  }));
  const treatments = facts.map(({ isSaid, starts, fit }): Treatment => {
    if (starts.length === 0) return "out";
    const isTaken = (start: number): boolean =>
      facts.some((other) => other.starts.includes(start) && (other.isSaid || other.fit > fit));
    if (!isSaid && starts.every(isTaken)) return "twin";
    if (starts.some((start) => isNegated(turn.passage, start))) return "kept";
    const wishes = starts.map((start) => sensesAt(turn.passage, start));
    if (wishes.some(([request]) => request === "keep") || wishes.every((wish) => wish.includes("refuse")))
      return "kept";
    const isOther = ([request = "none"]: string[]): boolean => request !== "none" && !senses.includes(request);
    if (senses.length > 0 && wishes.some(isOther) && !wishes.some(([request = ""]) => senses.includes(request)))
      return "other";
    return isSaid ? "id" : "name";
  });
  const isAlike = treatments.every((treatment) => treatment === treatments[0]);
  return isAlike ? treatments.map(() => "all") : treatments;
}

/** As in "the lamp only, not the water bottle", where `start` may be at the last word of the name. */
function isNegated({ words }: Passage, start: number): boolean {
  return [1, 2].some((back) => words[start - back] === "the" && EXCLUDING.includes(words[start - back - 1] ?? ""));
}
