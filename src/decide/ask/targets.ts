import { existsSync } from "node:fs";
import { posix } from "node:path";
import type { Concept } from "../../request/languages/language.js";
import type { Token } from "../../request/wording/tokens.js";
import { is, textsOf, type Wording } from "../../request/wording/wording.js";
import { unique } from "../../support/collections.js";
import { soughtIn } from "../answer/sought.js";
import { CHECKS, type CheckKind } from "../policy.js";
import { DeadEnd } from "../tools/dead-end.js";
import { keywordsOf } from "../tools/keywords.js";
import type { Job } from "./job.js";

const TOPICS: Concept[] = ["TECH", "SETTING", "SECRET", "DATA", "AREA", "SAFEGUARD", "COMMAND", "LINT", "AGAIN"];
const CHECK_CONCEPTS: Record<CheckKind, Concept> = { lint: "LINT", typecheck: "TYPES", build: "BUILD", test: "TEST" };
const TEST_FILES = ["*.{test,spec}.*", "test_*", "*_{test,spec}.*", "{test,tests,__tests__}/**"];
const GLOB_MARK = /[()[\]{}!+@]/g;
const FILE_KINDS: Record<string, string> = {
  markdown: "*.{md,mdx}",
  yaml: "*.{yml,yaml}",
  typescript: "*.{ts,tsx,mts,cts}",
  javascript: "*.{js,jsx,mjs,cjs}",
  python: "*.py",
  shell: "*.sh",
  terraform: "*.tf",
  dockerfile: "Dockerfile*",
  readme: "README*",
  makefile: "Makefile",
  lockfile: "*{.lock,-lock.*}",
  snapshot: "*.snap",
  fixture: "fixtures/**",
};

function introducedWords({ tokens }: Wording): string[] {
  const isIntroduced = (token: Token, at: number): boolean =>
    (is(tokens[at - 1], "GREP") || (is(tokens[at - 1], "TEXT", "NAMED") && at >= tokens.length - 1)) &&
    token.word !== "" &&
    !is(token, "OF", "IN", "THE", "A", "TO", "IS", "IT", "AND");
  return tokens.filter(isIntroduced).map(({ text }) => text.toLowerCase());
}

/** The words that say what a request is about, when it quotes and names nothing. */
function topicWords(wording: Wording): string[] {
  const { tokens } = wording;
  const unknown = tokens.filter(({ word, concepts }) => word.length > 2 && concepts.length === 0);
  const others = [...unknown, ...tokens.filter((token) => is(token, ...TOPICS))].map(({ text }) => text.toLowerCase());
  const introduced = introducedWords(wording);
  return unique(introduced.length > 0 ? introduced : others);
}

/** `node bridge` as code may spell it. */
function spellings(name: string): string[] {
  const parts = name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[\s_-]+/);
  return unique(["", "-", "_", " "].map((joint) => parts.join(joint)));
}

function componentNames({ tokens }: Wording): string[] {
  return textsOf(
    tokens.filter((token) => !is(token, "FILE")),
    "COMPONENT",
  ).flatMap(spellings);
}

/** The text that a request spells out: a name, a quotation, or what follows "grep" or "the word". */
export function exactTerms(wording: Wording): string[] {
  const { tokens } = wording;
  const exact = textsOf(tokens, "QUOTED", "SYMBOL", "URL", "OUTSIDE_PATH");
  const isCodeWord = (token: Token, at: number): boolean =>
    token.concepts.length === 0 &&
    at > 0 &&
    (/^\p{Lu}/u.test(token.text)
      ? [tokens[at - 1], tokens[at + 1]].some((next) => is(next, "CODE_UNIT", "TYPES", "DEFINE", "USE", "CALLERS"))
      : is(tokens[at - 1], "CALLERS") && at === tokens.length - 1);
  const tiers = [
    exact.map((text) =>
      text
        .replace(/\(\)?$/, "")
        .replace(/^<([A-Z]\w+) ?\/?>$/, "$1")
        .replace(/^(TODO|FIXME)s$/, "$1"),
    ),
    componentNames(wording),
    tokens.filter(isCodeWord).map(({ text }) => text),
    introducedWords(wording),
  ];
  return tiers.find((tier) => tier.length > 0) ?? [];
}

/** What to look for in the code: the most exact thing that the request offers. */
export function searchTerms(wording: Wording): string[] {
  const { tokens } = wording;
  const tiers = [
    exactTerms(wording),
    textsOf(tokens, "FILE").map((path) => posix.parse(path).name),
    topicWords(wording),
    tokens.filter((token) => is(token, "TEXT")).map(({ word }) => word.replace(/s$/, "")),
  ];
  return tiers.find((tier) => tier.length > 0) ?? [];
}

/** The folders that a request names. A plain word is one only beside "in", "ls" or "folder", and where it exists. */
export function foldersOf({ wording: { tokens }, workspace }: Job): string[] {
  const isFolder = (token: Token, at: number): boolean =>
    is(token, "DIRECTORY") ||
    ((is(tokens[at + 1], "FOLDER") ||
      is(tokens[at - 1], "FOLDER", "IN", "OF", "CONTENT") ||
      tokens[at - 1]?.word === "ls") &&
      /^\w+$/.test(token.text) &&
      existsSync(posix.join(workspace.root, token.text, "/")));
  return tokens.filter(isFolder).map(({ text }) => {
    const { path, absolute } = workspace.admit(text);
    if (existsSync(absolute)) return path;
    const deeper = unique(
      workspace
        .files()
        .flatMap((file) =>
          file.includes(`/${path}/`) ? file.slice(0, file.indexOf(`/${path}/`) + path.length + 1) : [],
        ),
    );
    return deeper.length === 1 ? (deeper[0] as string) : path;
  });
}

export function escapedGlob(path: string): string {
  return path.replace(GLOB_MARK, "\\$&");
}

/** The folders and kinds of file that a request confines itself to, as globs. `names` are globs of file names. */
function scoped(job: Job, names: string[]): string[] {
  const folders = foldersOf(job);
  const globs =
    names.length > 0 ? names.map((name) => name.replace(/^\.\//, "").replace(/^(?=\.[^/*]*$)/, "*")) : ["*"];
  return (folders.length > 0 ? folders : [""]).flatMap((folder) => globs.map((glob) => posix.join(folder, "**", glob)));
}

/** Where to search. In `find "x" in a.ts` the file is the place; in "who imports a.ts" it is what is sought. */
export function searchScope(job: Job): string[] {
  const { tokens } = job.wording;
  const hasNeedle = tokens.some((token) => is(token, "QUOTED", "SYMBOL"));
  const places = tokens.filter((token, at) => hasNeedle && is(token, "FILE") && is(tokens[at - 1], "IN", "FILE_WORD"));
  if (places.length === 0) return scoped(job, textsOf(tokens, "GLOB"));
  return places
    .flatMap(({ text }) => locate(job, text, "any"))
    .map((path) => escapedGlob(job.workspace.admit(path).path));
}

/** Globs for the files that a request describes. */
export function filePatterns(job: Job): string[] {
  const { wording } = job;
  const { tokens, concepts } = wording;
  const containing = (words: string[]): string[] => words.flatMap((word) => [`*${word}*`, `*${word}*/**`]);
  const kinds = tokens
    .filter((token) => is(token, "FILE_KIND") || token.word in FILE_KINDS)
    .map(({ word }) => {
      const kind = word.replace(/(?<=\w{2}[^s])s$/, "");
      return FILE_KINDS[kind] ?? `*.${kind}`;
    });
  const named = (path: string): string => (posix.extname(path) ? path : `${path}*`);
  const seeks = (["FIND", "WHERE", "EXISTS", "NAMED"] as const).some((concept) => concepts.has(concept));
  const tiers = [
    [...textsOf(tokens, "FILE").map((path) => named(insideName(job, path))), ...textsOf(tokens, "GLOB")],
    containing([...textsOf(tokens, "QUOTED", "SYMBOL"), ...componentNames(wording)]),
    concepts.has("NAMED") ? containing(topicWords(wording)) : [],
    kinds,
    concepts.has("TEST") ? TEST_FILES : [],
    seeks && !concepts.has("DIRECTORY") ? containing(topicWords(wording)) : [],
  ];
  return scoped(job, tiers.find((tier) => tier.length > 0) ?? []);
}

function insideName({ workspace }: Job, path: string): string {
  return posix.isAbsolute(path) ? posix.relative(workspace.root, path) : path;
}

/** The files that a request is about: those that it names, else "this file", else one that its words point to. */
export function targetFiles(job: Job): string[] {
  const named = textsOf(job.wording.tokens, "FILE", "OUTSIDE_PATH");
  if (named.length > 0) return unique(named.flatMap((name) => locate(job, name, "one")));
  if (job.file !== undefined) return [job.file];
  const files = impliedFiles(job);
  return files.length === 1 ? files : [];
}

/** The files whose name, less its ending, is made of the request's own words: "the vitest config", "the license". */
export function impliedFiles({ wording, workspace }: Job): string[] {
  const { words, names } = soughtIn(wording);
  const said = new Set(
    [...words.flatMap((word) => word.split("|")), ...names, ...componentNames(wording)].flatMap(keywordsOf),
  );
  const fitting = workspace.files().flatMap((path) => {
    const own = keywordsOf(posix.basename(path).replace(/(?<=.)\.\w+$/, ""));
    return own.length > 0 && own.every((word) => said.has(word))
      ? { path, rank: own.length + (path.includes("/") ? 0 : 0.5) }
      : [];
  });
  return fitting.filter(({ rank }) => fitting.every((other) => other.rank <= rank)).map(({ path }) => path);
}

/** A bare name may be that of a file deeper down, or one in another case: `readme` is README.md. */
export function locate({ workspace }: Job, name: string, wanted: "one" | "any"): string[] {
  if (/^[./~]*[/~]/.test(name) || existsSync(posix.join(workspace.root, name))) return [name];
  const ending = `/${name.toLowerCase().replaceAll("\\", "/")}`;
  const matches = workspace.files().filter((path) => {
    const lower = `/${path.toLowerCase()}`;
    return [lower, lower.replace(/\.\w+$/, ""), lower.replace(/\/\.(?=[^/]*$)/, "/")].some((form) =>
      form.endsWith(ending),
    );
  });
  const atRoot = matches.filter((path) => !path.includes("/"));
  const best = atRoot.length > 0 ? atRoot : matches;
  if (best.length > 1 && wanted === "one")
    throw new DeadEnd("empty_or_invalid", `${name} could be ${best.slice(0, 5).join(" or ")}: give its path`);
  return best.length > 0 ? best : [name];
}

/** The checks that a request names, in its order. With none named, the tests. */
export function checksOf({ tokens }: Wording): CheckKind[] {
  const named = tokens.flatMap((token) => CHECKS.filter((check) => is(token, CHECK_CONCEPTS[check])));
  return named.length > 0 ? unique(named) : ["test"];
}
