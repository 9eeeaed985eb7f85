import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Intent, LOOKS } from "../../request/intent/classifier.js";
import type { Concept } from "../../request/languages/language.js";
import type { Token } from "../../request/wording/tokens.js";
import { is, textsOf } from "../../request/wording/wording.js";
import { unique } from "../../support/collections.js";
import { statsOf } from "../../support/files.js";
import { composeAnswer } from "../ask/compose.js";
import { type Answer, type Job, needsModel, stopAtDeadEnd, toolAnswer, tryTool } from "../ask/job.js";
import { lineRangeOf } from "../ask/line-range.js";
import { escapedGlob, exactTerms, filePatterns, foldersOf, impliedFiles, locate } from "../ask/targets.js";
import { DeadEnd } from "../tools/dead-end.js";
import { aboutText, aboutTopic } from "./about-code.js";
import { aboutFile, aboutSettings } from "./about-file.js";
import { aboutFiles, wantsSizes } from "./about-files.js";
import { aboutHistory } from "./about-history.js";
import { fitted } from "./screen.js";
import { soughtIn } from "./sought.js";

type Look = (typeof LOOKS)[number];

export function isLook(intent: Intent): intent is Look {
  return LOOKS.some((kind) => kind === intent);
}

/** One way to an answer. It gives none when it doesn't apply, or finds nothing. */
type Way = (job: Job, room: number) => Promise<string[] | undefined>;

/** With one of these, what was found is the evidence and not yet the answer. */
const NEEDS_WORDS: Concept[] = ["EXPLAIN", "SUMMARY", "REVIEW", "COMPARE", "WHY"];
/** With one of these, a model words the answer, where there is one. */
const TAKES_WORDS: Record<Look, Concept[]> = {
  read: [...NEEDS_WORDS, "HOW", "WHICH", "WHAT", "WHAT_IS", "HOW_MANY", "IF", "TELL"],
  search: [...NEEDS_WORDS, "HOW", "MEANING"],
  find: [],
  history: [],
  trace: [],
};
const MOST_FILES_SHOWN = 3;

/** For each kind of look, the ways to try, the cheapest first. */
const WAYS: Record<Look, Way[]> = {
  read: [sizes, namedFiles, folders, exactText, likelyFile, aboutSettings, missingNames, aboutTopic],
  find: [sizes, placeInFile, listing, namedFiles, exactText, missingNames, aboutTopic],
  search: [sizes, placeInFile, exactText, missingNames, dependency, aboutTopic],
  history: [aboutHistory],
  trace: [diagnosis, namedFiles, folders, missingNames],
};

/** Answers a request that only looks. Where a tool finds nothing, the next is tried, and the steps keep both. */
export async function look(job: Job, kind: Look, room: number): Promise<Answer> {
  const before = job.steps.length;
  for (const way of WAYS[kind]) {
    const lines = await way(job, room);
    if (lines) return inWords(job, kind, lines);
    // A refusal is final: no other tool may find what it kept back.
    stopAtDeadEnd(
      job.steps
        .slice(before)
        .find(({ fallback }) => fallback?.kind === "denied" || fallback?.kind === "execution_failed"),
    );
  }
  const missed = job.steps.slice(before).flatMap(({ fallback }) => fallback ?? []);
  const evidence = unique(missed.map((fallback) => fallback.evidence)).join("; ");
  throw new DeadEnd(
    missed[0]?.kind ?? "empty_or_invalid",
    evidence || "the request names nothing to look for: name a file, or put the text in quotes",
  );
}

async function inWords(job: Job, kind: Look, lines: readonly string[]): Promise<Answer> {
  const asks = (concepts: Concept[]): boolean => concepts.some((concept) => job.wording.concepts.has(concept));
  const found = lines.join("\n");
  if (!asks(TAKES_WORDS[kind]) || wantsSizes(job)) return toolAnswer(found);
  if (!job.model) return asks(NEEDS_WORDS) ? needsModel(`${found}\nAnswering in words`) : toolAnswer(found);
  const last = job.steps.at(-1);
  if (last?.tool === "code_search") await tryTool(job, { tool: "read_file", arguments: { path: last.paths[0] } });
  return composeAnswer(job, job.model);
}

/** A path with no ending looks like a folder's, and may be a file's. */
function fileNames({ wording: { tokens }, workspace }: Job): string[] {
  const isFile = (token: Token): boolean =>
    is(token, "FILE", "OUTSIDE_PATH") ||
    (is(token, "DIRECTORY") && statsOf(join(workspace.root, token.text))?.isFile() === true);
  return unique(tokens.filter(isFile).map(({ text }) => text));
}

function namedPaths(job: Job): string[] {
  return unique(fileNames(job).flatMap((name) => locate(job, name, "any")));
}

function exists(job: Job, name: string): boolean {
  return locate(job, name, "any").some((path) => existsSync(join(job.workspace.root, path)));
}

async function sizes(job: Job, room: number): Promise<string[] | undefined> {
  const { concepts } = job.wording;
  const files = namedPaths(job);
  const isOfFiles =
    files.length > 0 ||
    foldersOf(job).length > 0 ||
    (["FILE_WORD", "FILES_WORD", "FILE_KIND", "GLOB", "CODEBASE"] as const).some((it) => concepts.has(it));
  if (!wantsSizes(job) || !isOfFiles || concepts.has("SYMBOL") || (concepts.has("SETTING") && files.length > 0))
    return undefined;
  return aboutFiles(
    job,
    files.length > 0 ? files.map((path) => escapedGlob(job.workspace.admit(path).path)) : filePatterns(job),
    room,
  );
}

async function namedFiles(job: Job, room: number): Promise<string[] | undefined> {
  const named = namedPaths(job);
  return aboutEach(job, named.length === 0 && job.file !== undefined ? [job.file] : named, room);
}

async function aboutEach(job: Job, all: readonly string[], room: number): Promise<string[] | undefined> {
  const names = textsOf(job.wording.tokens, "SYMBOL");
  const isAmbiguous = all.length > Math.max(1, fileNames(job).length);
  const within = all.map(escapedGlob);
  const holders =
    isAmbiguous && names.length > 0
      ? (await tryTool(job, { tool: "code_search", arguments: { terms: names, within } })).paths
      : [];
  const paths = holders.length > 0 ? holders : all;
  if (paths.length > MOST_FILES_SHOWN && isAmbiguous)
    return fitted([`That could be any of ${paths.length} files. Give its path:`, ...paths], room);
  const lines: string[] = [];
  for (const [at, path] of paths.entries()) {
    const share = Math.max(3, Math.floor((room - lines.length) / (paths.length - at)));
    lines.push(...((await aboutFile(job, path, share)) ?? []));
  }
  return lines.length > 0 ? lines : undefined;
}

/** "The vitest config" and "the license" name a file without spelling it. */
async function likelyFile(job: Job, room: number): Promise<string[] | undefined> {
  const { concepts } = job.wording;
  const isOfField = concepts.has("MANIFEST") || concepts.has("COMMAND") || concepts.has("TOOLS");
  const paths = fileNames(job).length > 0 || isOfField ? [] : impliedFiles(job);
  return paths.length > MOST_FILES_SHOWN ? undefined : aboutEach(job, paths, room);
}

/** In "where is the port in app.yml" the file is the place to look. In "who imports app.ts" it is what is sought. */
async function placeInFile(job: Job, room: number): Promise<string[] | undefined> {
  const { tokens, concepts } = job.wording;
  const isPlace = tokens.some((token, at) => is(token, "FILE") && is(tokens[at - 1], "IN", "OF"));
  const { names, words } = soughtIn(job.wording, "FOLDER", "FIND", "FILES_WORD");
  if (
    !isPlace ||
    names.length + words.length === 0 ||
    concepts.has("FOLDER") ||
    concepts.has("QUOTED") ||
    concepts.has("USE") ||
    concepts.has("CALLERS") ||
    concepts.has("OCCUR")
  )
    return undefined;
  return fileNames(job).every((name) => exists(job, name)) ? namedFiles(job, room) : undefined;
}

async function folders(job: Job, room: number): Promise<string[] | undefined> {
  const isOnlyFolder = foldersOf(job).length > 0 && fileNames(job).length === 0 && exactTerms(job.wording).length === 0;
  return isOnlyFolder ? aboutFiles(job, filePatterns(job), room) : undefined;
}

async function listing(job: Job, room: number): Promise<string[] | undefined> {
  const patterns = filePatterns(job);
  const lines = await aboutFiles(job, patterns, room);
  const isByWords = patterns.some((pattern) => /\*[^*/.]+\*$/.test(pattern)) && !job.wording.concepts.has("NAMED");
  if (!lines || !isByWords || job.wording.concepts.has("HOW_MANY")) return lines;
  // A file's name is only one sign of what it is about.
  const byName = fitted(lines, Math.ceil(room / 3));
  return [...byName, ...((await aboutTopic(job, room - byName.length)) ?? [])];
}

async function exactText(job: Job, room: number): Promise<string[] | undefined> {
  const terms = exactTerms(job.wording);
  return terms.length > 0 && !lineRangeOf(job.wording) ? aboutText(job, terms, room) : undefined;
}

/** A name that looks like a file may be one that the code writes, reads or imports. */
async function missingNames(job: Job, room: number): Promise<string[] | undefined> {
  const names = textsOf(job.wording.tokens, "FILE");
  const hasBeenRead = job.steps.some(({ tool }) => tool === "read_file") && names.some((name) => exists(job, name));
  if (names.length === 0) return undefined;
  if (hasBeenRead) stopAtDeadEnd(job.steps.findLast(({ fallback }) => fallback));
  const terms = names.map((name) => {
    const base = name.split("/").at(-1) ?? name;
    // Code imports a module without its ending, or with another.
    return /\.(?:[cm]?[jt]sx?|py)$/.test(name) && exists(job, name) ? base.replace(/\.\w+$/, "") : base;
  });
  const lines = await aboutText(job, terms, room - 1);
  const missing = names.filter((name) => !exists(job, name));
  if (!lines)
    stopAtDeadEnd({
      fallback: {
        kind: "empty_or_invalid",
        evidence: unique(job.steps.flatMap(({ fallback }) => fallback?.evidence ?? [])).join("; "),
      },
    });
  return lines && missing.length > 0 ? [`The workspace has no file ${missing.join(" or ")}.`, ...lines] : lines;
}

async function dependency(job: Job, room: number): Promise<string[] | undefined> {
  return job.wording.concepts.has("MANIFEST") && !job.wording.concepts.has("WHERE")
    ? aboutSettings(job, room)
    : undefined;
}

async function diagnosis(job: Job, room: number): Promise<string[] | undefined> {
  const paths = [...namedPaths(job), ...foldersOf(job)];
  // An id such as shop-12 is split into words, so it is taken from the text.
  const run = job.wording.text.split(/[\s,;:?!()"'`]+/).filter((word) => /\d/.test(word) && !word.includes("/"));
  const isOfOne =
    job.wording.tokens.some(({ word }) => /^(?:tas?k|tare|run$|simula[ct]\w+[no]$|exec\w+o$|ejec\w+n$)/.test(word)) ||
    run.some((word) => /\D/.test(word));
  const lines: string[] = [];
  for (const [at, path] of paths.entries()) {
    const step = await tryTool(job, {
      tool: "trace_eval",
      arguments: { path, run: isOfOne && run.length > 0 ? run : undefined },
    });
    if (!step.fallback)
      lines.push(...fitted(step.output.split("\n"), Math.floor((room - lines.length) / (paths.length - at))));
  }
  return lines.length > 0 ? lines : undefined;
}
