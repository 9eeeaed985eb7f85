import { join, posix } from "node:path";
import { sum } from "../../support/collections.js";
import { isSecretFile } from "../../support/secret-files.js";
import { maskSecrets } from "../../support/secrets.js";
import { counted, oneLine } from "../../support/text.js";
import { DeadEnd } from "./dead-end.js";
import { bestLikeness, keywordsOf, likeness, type Topic, topicsOf } from "./keywords.js";
import { type Found, matching } from "./list-files.js";
import { readStart } from "./read-file.js";
import { IS_TEST, NOT_CODE } from "./search.js";
import type { Workspace } from "./workspace.js";

interface Candidate {
  path: string;
  text: string;
  length: number;
  /** By topic: how often the text has it. */
  counts: number[];
}

const FILES_SHOWN = 12;
/** The best files show this many lines each, and the others one. */
const LINES_OF_BEST = [4, 3, 3, 2, 2];
/** BM25's constants: how soon repeats stop counting, and how much a long file is discounted. */
const [SATURATION, LENGTH_WEIGHT] = [1.2, 0.6];
const [IN_NAME, IN_FOLDER, IN_ONE_LINE] = [1.2, 0.5, 0.6];
const SHORTLIST = 60;

/** The files that are most about some plain words, each with its most telling lines. */
export async function rankedSearch(
  workspace: Workspace,
  { terms, within = ["**"] }: { terms: string[]; within?: string[] },
  signal: AbortSignal,
): Promise<Found> {
  const topics = topicsOf(terms);
  const { maxFileBytes } = workspace.policy;
  const files: Candidate[] = [];
  for (const path of matching(workspace, within).filter((each) => !isSecretFile(each))) {
    signal.throwIfAborted();
    const file = await readStart({ path, absolute: join(workspace.root, path) }, maxFileBytes).catch(() => undefined);
    if (!file || file.bytes > maxFileBytes) continue;
    const keywords = keywordsOf(`${path} ${file.text}`);
    const counts = topics.map((topic) => keywords.reduce((count, keyword) => count + likeness(topic, keyword) ** 2, 0));
    files.push({ path, text: counts.some(Boolean) ? file.text : "", length: keywords.length, counts });
  }
  const rarities = topics.map((_, at) => {
    const holders = sum(files.map(({ counts }) => Math.min(1, counts[at] ?? 0)));
    return Math.log(1 + (files.length - holders + 0.5) / (holders + 0.5));
  });
  const weigh = (text: string): number => {
    const keywords = keywordsOf(text);
    return sum(topics.map((topic, at) => bestLikeness(topic, keywords) * (rarities[at] ?? 0)));
  };
  const usualLength = sum(files.map(({ length }) => length)) / files.length;
  const scoreOf = ({ path, length, counts }: Candidate): number => {
    const damping = SATURATION * (1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * length) / usualLength);
    const inText = sum(counts.map((count, at) => ((rarities[at] ?? 0) * count * (SATURATION + 1)) / (count + damping)));
    return inText + IN_NAME * weigh(posix.basename(path)) + IN_FOLDER * weigh(posix.dirname(path));
  };
  const best = files
    .filter(({ text }) => text !== "")
    .map((file) => ({ ...file, score: scoreOf(file) * standingOf(file.path, topics) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, SHORTLIST)
    .map(({ path, text, score }) => {
      const lines = maskSecrets(text)
        .split("\n")
        .map((line, at) => ({ line, number: at + 1, weight: /^\s*import\b/.test(line) ? 0 : weigh(line) }))
        .sort((a, b) => b.weight - a.weight);
      return { path, lines, score: score + IN_ONE_LINE * (lines[0]?.weight ?? 0) * standingOf(path, topics) };
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, FILES_SHOWN);
  if (best.length === 0)
    throw new DeadEnd("empty_or_invalid", `no match for ${terms.join(" or ")} in ${counted(files.length, "file")}`);
  const output = best.flatMap(({ path, lines }, place) =>
    lines
      .filter(({ weight }, at) => at === 0 || (weight > 0 && at < (LINES_OF_BEST[place] ?? 1)))
      .map(({ line, number }) => `${path}:${number}: ${oneLine(line, 150)}`),
  );
  return { output: output.join("\n"), paths: best.map(({ path }) => path) };
}

/** Code that does a thing comes before its tests, and before prose and data. */
function standingOf(path: string, topics: readonly Topic[]): number {
  const asksFor = (word: string): boolean => topics.some((topic) => topic.includes(word));
  if (IS_TEST.test(path)) return asksFor("test") ? 1 : 0.65;
  if (/\.(?:mdx?|rst)$/.test(path)) return asksFor("doc") ? 1.3 : 0.7;
  return NOT_CODE.test(path) ? 0.4 : 1;
}
