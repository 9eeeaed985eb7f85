import { sum } from "../../support/collections.js";
import { counted } from "../../support/text.js";
import { bestLikeness, keywordsOf, type Topic, topicsOf } from "../tools/keywords.js";
import { type Entry, kindOf, outlineOf } from "./outline.js";

/** What a request looks for in a file. */
export interface Sought {
  /** As they are spelled in code. */
  names: string[];
  /** Plain words, each with its other spellings between bars. */
  words: string[];
}

export interface Extract {
  lines: string[];
  /** How well it fits: 1 or more for a part that the request names in full. */
  fit: number;
}

const MOST_ENTRIES = 6;
const LONGEST_LINE = 400;
/** An entry is shown beside the best one when it fits this nearly as well. */
const NEARLY = 0.75;

/** Some lines of a file with their numbers, under a line that cites them. */
export function quoted(path: string, lines: readonly string[], { first, last, names }: Entry, room: number): string[] {
  const shown = lines.slice(first - 1, last - first < room - 1 ? last : first - 1 + Math.max(1, room - 2));
  const width = String(first + shown.length).length;
  const end = first + shown.length - 1;
  return [
    `${path}:${first}${last > first ? `-${last}` : ""}${names.length > 1 ? `  ${names.join(" > ")}` : ""}`,
    ...shown.map((line, at) =>
      `${String(first + at).padStart(width)}  ${line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line}`.trimEnd(),
    ),
    ...(end < last ? [`… ${counted(last - end, "more line")}: ask for lines ${end + 1}-${last} of ${path}`] : []),
  ];
}

export function linesOf(text: string): string[] {
  return text.replace(/\r?\n$/, "").split(/\r?\n/);
}

/** The fields, sections or definitions that a request is about; else the lines that hold its words. */
export function extractFrom(path: string, text: string, sought: Sought, room: number): Extract | undefined {
  const lines = linesOf(text);
  const topics = topicsOf([...sought.words, ...sought.names.flatMap((name) => keywordsOf(name))]);
  if (topics.length === 0) return undefined;
  const keywords = lines.map(keywordsOf);
  const rarities = topics.map((topic) => {
    const holders = keywords.filter((own) => bestLikeness(topic, own) > 0).length;
    return holders === 0 ? 0 : Math.log(1 + lines.length / holders);
  });
  const share = (own: readonly string[]): number =>
    sum(topics.map((topic, at) => bestLikeness(topic, own) * (rarities[at] ?? 0))) / (sum(rarities) || 1);
  const spelled = new Set(
    [...sought.names, ...sought.words.flatMap((word) => word.split("|"))].map((name) => name.toLowerCase()),
  );
  const isCode = kindOf(path) === "code";
  const scored = outlineOf(path, lines.join("\n")).map((entry) => {
    const name = entry.names.at(-1) ?? "";
    const isExact = sought.names.some((wanted) => wanted === name || wanted.endsWith(`.${name}`));
    const inBody = share(keywords.slice(entry.first - 1, Math.min(entry.last, entry.first + room)).flat());
    const byName = covered(name, topics) * (0.5 + share(keywordsOf(entry.names.join(" "))));
    // In code, a declaration at the margin is what a name means, rather than a field or a local of that name.
    const depth = isCode ? Math.min(8, Math.max(0, lines[entry.last - 1]?.search(/\S/) ?? 0)) / 8 : 0;
    return {
      entry,
      fit:
        (3 * Number(isExact) + 0.3 * Number(spelled.has(name.toLowerCase())) + byName + 0.6 * inBody) *
        (1 - 0.6 * depth),
    };
  });
  const best = distinct(
    scored.filter(({ fit }) => fit > 0).sort((a, b) => b.fit - a.fit || sizeOf(a.entry) - sizeOf(b.entry)),
  );
  const shown: string[] = [];
  const seen = new Set<number>();
  for (const { entry } of best) {
    if (room - shown.length < Math.min(sizeOf(entry) + 1, 6)) break;
    const part = quoted(
      path,
      lines,
      entry,
      best.length > 1 && shown.length === 0 ? Math.ceil(room * 0.8) : room - shown.length,
    );
    for (let line = entry.first; line < entry.first + part.length - 1; line++) seen.add(line);
    shown.push(...part);
  }
  const isNamed = (best[0]?.fit ?? 0) >= 3;
  const others = lines
    .map((line, at) => ({ line, number: at + 1, fit: seen.has(at + 1) ? 0 : share(keywords[at] ?? []) }))
    .filter(({ fit }) => fit >= (shown.length > 0 ? 0.5 : 0.01) && !isNamed)
    .sort((a, b) => b.fit - a.fit)
    .slice(0, Math.max(0, Math.min(shown.length > 0 ? MOST_ENTRIES : room, room - shown.length)))
    .map(({ line, number }) => `${path}:${number}: ${line.trim().slice(0, LONGEST_LINE)}`);
  return shown.length + others.length > 0 ? { lines: [...shown, ...others], fit: best[0]?.fit ?? 0 } : undefined;
}

/** The share of a name's own words that the request has. */
function covered(name: string, topics: readonly Topic[]): number {
  const own = keywordsOf(name);
  return sum(own.map((word) => Math.max(0, ...topics.map((topic) => bestLikeness(topic, [word]))))) / (own.length || 1);
}

function sizeOf({ first, last }: Entry): number {
  return last - first + 1;
}

/** The best entries, without those that overlap a better one. */
function distinct<Scored extends { entry: Entry; fit: number }>(sorted: readonly Scored[]): Scored[] {
  const kept: Scored[] = [];
  for (const each of sorted) {
    if (kept.length === MOST_ENTRIES || each.fit < NEARLY * (sorted[0]?.fit ?? 0)) break;
    if (kept.every(({ entry }) => entry.last < each.entry.first || entry.first > each.entry.last)) kept.push(each);
  }
  return kept;
}
