import type { Conversation } from "../../../conversation/conversation.js";
import { QUANTIFIERS } from "../../../conversation/languages/english-words.js";
import { namePartAt } from "../../../conversation/text/names.js";
import { gapAfter, type Passage } from "../../../conversation/text/passage.js";
import type { Turn, Window } from "../../../conversation/turns.js";
import { shapeOf } from "../../../conversation/values/shape.js";
import type { Feature } from "../../../stats/linear.js";
import { unique } from "../../../support/collections.js";
import { append } from "../../../support/memo.js";
import type { Candidate, Mention } from "../candidates.js";

const PLAIN_WORD = /^\p{Ll}+$/u;
const CAPITALISED = /^\p{Lu}/u;
const HAS_DIGIT = /\d/;
const MARKUP = /[\s*`"'“”#$]/g;
const ARROW = /→|->/;
const MOVE_REACH = 4;
const CUE_REACH = 4;

interface Naming {
  candidate: Candidate;
  start: number;
  end: number;
}

/** Where and how the messages name each candidate outright. */
export function wordingOf(
  conversation: Conversation,
  candidates: readonly Candidate[],
): (candidate: Candidate) => Feature[] {
  const named = new Map(conversation.recentTurns.map((turn) => [turn, [] as Naming[]]));
  for (const candidate of candidates) {
    for (const { turn, start, end } of candidate.mentions) named.get(turn)?.push({ candidate, start, end });
  }
  for (const list of named.values()) list.sort((a, b) => a.start - b.start);
  const nearest = conversation.recentTurns.find((turn) => named.get(turn)?.length);
  const nearestOfUser = conversation.recentTurns.find((turn) => turn.isUser && named.get(turn)?.length);

  const ends = endsOfMoves(named);

  return (candidate) => {
    const { mentions } = candidate;
    const [latest] = mentions;
    if (!latest) return ["unsaid"];
    const features: Feature[] = [`latest@${latest.turn.window}`];
    const seen = new Set<Window>();
    for (const { turn } of mentions) {
      if (seen.has(turn.window)) continue;
      seen.add(turn.window);
      const list = named.get(turn) ?? [];
      features.push(`said@${turn.window}`);
      if (turn.window === "a2" || turn.window === "a1") continue;
      if (list.every((other) => other.candidate === candidate)) features.push(`alone@${turn.window}`);
      else if (list[0]?.candidate === candidate) features.push(`first@${turn.window}`);
      else if (list.at(-1)?.candidate === candidate) features.push(`last@${turn.window}`);
    }
    features.push(...unique(ends.get(candidate) ?? []));
    if (latest.turn === nearest) features.push("nearest");
    if (seen.has("u0") && seen.has("a0")) features.push("echoed");
    features.push(["times", Math.log(mentions.length) / 2]);
    const byUser = mentions.find(({ turn }) => turn.isUser);
    if (byUser) features.push(byUser.turn === nearestOfUser ? "nearest-of-user" : "by-user", ...cues(byUser, "user"));
    const byAgent = mentions.find(({ turn }) => turn.window === "a0" || turn.window === "now");
    if (byAgent) features.push(...cues(byAgent, "agent"));
    if (shapeOf(candidate.value) === "name") {
      for (const part of unique(mentions.map(({ turn, start }) => namePartAt(turn.passage, start))))
        if (part) features.push(`name-part ${part}`);
    }
    if (mentions.every(({ rewrite }) => rewrite)) features.push(`only-${latest.rewrite}`);
    return features;
  };
}

/** "From X to Y", "X → Y": which end of such a move each candidate is, in the latest message that has one. */
function endsOfMoves(named: ReadonlyMap<Turn, readonly Naming[]>): Map<Candidate, string[]> {
  const ends = new Map<Candidate, string[]>();
  for (const [{ passage }, list] of named) {
    for (const [at, to] of list.entries()) {
      const from = list[at - 1];
      if (!from || from.candidate === to.candidate || to.start - from.end > MOVE_REACH) continue;
      const isMove =
        passage.words.slice(from.end + 1, to.start).includes("to") || ARROW.test(gapAfter(passage, from.end));
      if (!isMove || passage.sentences[from.end] !== passage.sentences[to.start]) continue;
      const order = ends.size === 0 ? "first" : "later";
      append(ends, from.candidate, `move from, ${order}`);
      append(ends, to.candidate, `move to, ${order}`);
    }
    if (ends.size > 0) break;
  }
  return ends;
}

/** The words around a mention, which tell a new value from an old one, or a first name from a last. */
export function cues({ turn: { passage }, start, end }: Mention, label: string): Feature[] {
  const features = [
    `${label}-before=${neighbour(passage, start - 1, start)}`,
    `${label}-after=${neighbour(passage, end + 1, end)}`,
    `${label}-opens ${gapAfter(passage, start - 1)
      .replace(MARKUP, "")
      .slice(-1)}`,
    `${label}-closes ${gapAfter(passage, end).replace(MARKUP, "").charAt(0)}`,
  ];
  for (let position = start - 2; position >= start - CUE_REACH; position--) {
    if (passage.sentences[position] !== passage.sentences[start]) break;
    if (isPlain(passage, position)) features.push(`${label}-near=${passage.words[position]}`);
  }
  return features;
}

function neighbour(passage: Passage, position: number, anchor: number): string {
  if (passage.sentences[position] !== passage.sentences[anchor]) return "(edge)";
  if (isPlain(passage, position)) return passage.words[position] ?? "";
  const word = passage.written[position] ?? "";
  return HAS_DIGIT.test(word) ? "(digits)" : CAPITALISED.test(word) ? "(capital)" : "(other)";
}

/** A common word, as far as spelling shows: in lower case, or a label such as `From:`. A name must not be learned. */
function isPlain(passage: Passage, position: number): boolean {
  const gap = gapAfter(passage, position);
  if (gap.includes(":") || passage.words[position] === "i") return PLAIN_WORD.test(passage.words[position] ?? "");
  return PLAIN_WORD.test(passage.written[position] ?? "") && gap !== "_" && gap !== "@" && gap !== ".";
}

/** The words of the last exchange that hint at the length of a list. */
export function quantifiers({ recentTurns: turns }: Conversation): string[] {
  return turns
    .filter(({ window }) => window === "u0" || window === "a0" || window === "u1")
    .flatMap(({ passage, window }) =>
      QUANTIFIERS.filter((word) => passage.positions.has(word)).map((word) => `${window} says ${word}`),
    );
}
