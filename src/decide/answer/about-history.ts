import type { Concept } from "../../request/languages/language.js";
import { is, textsOf } from "../../request/wording/wording.js";
import { type Job, tryTool } from "../ask/job.js";
import { countIn } from "../ask/line-range.js";
import { foldersOf, locate } from "../ask/targets.js";
import type { GitQuery } from "../schema.js";
import { fitted } from "./screen.js";
import { soughtIn } from "./sought.js";

/** Words of any question about history. The rest say what the commit is about. */
const OF_HISTORY: Concept[] = [
  "COMMIT",
  "SHIP",
  "HISTORY",
  "CHANGED",
  "COMMAND",
  "LAST",
  "FIRST",
  "OLDEST",
  "SO_FAR",
  "FILES_WORD",
  "TEXT",
  "SEVERAL",
  "LIST",
  "FIND",
];
const FILES_SEARCHED = 20;

/** Status, branches, the log, a file's history, or what one commit touched. */
export async function aboutHistory(job: Job, room: number): Promise<string[] | undefined> {
  const query = await queryOf(job);
  let step = await tryTool(job, { tool: "git_history", arguments: query });
  if (step.fallback?.kind === "empty_or_invalid" && query.about) {
    step = await tryTool(job, { tool: "git_history", arguments: { ...query, about: undefined } });
    step = { ...step, output: `No commit's message fits those words. ${step.output}` };
  }
  return step.fallback ? undefined : fitted(step.output.split("\n"), room);
}

async function queryOf(job: Job): Promise<GitQuery> {
  const { tokens, concepts } = job.wording;
  const has = (...wanted: Concept[]): boolean => wanted.some((concept) => concepts.has(concept));
  const [commit] = textsOf(tokens, "HASH");
  if (commit) return { show: "commit", commit };
  const named = [
    ...textsOf(tokens, "FILE", "OUTSIDE_PATH").flatMap((name) => locate(job, name, "any")),
    ...foldersOf(job),
  ];
  const paths = named.length > 0 ? named : undefined;
  if (has("UNCOMMITTED") || (has("STATUS", "PASS") && !has("COMMIT", "BRANCH"))) return { show: "status", paths };
  if (has("BRANCH") && !has("COMMIT")) return { show: "branches" };

  const { names, words } = soughtIn(job.wording, ...OF_HISTORY);
  const order = {
    count: countIn(job.wording),
    oldest_first: has("OLDEST") || (has("FIRST") && !has("LAST")) || undefined,
  };
  const [symbol] = textsOf(tokens, "SYMBOL");
  if (symbol) {
    const holders = paths ?? (await tryTool(job, { tool: "code_search", arguments: { terms: [symbol] } })).paths;
    if (holders.length > 0) return { show: "log", touching: symbol, paths: holders.slice(0, FILES_SEARCHED), ...order };
  }
  const isLatest = has("LAST", "SO_FAR") || tokens.some(({ word }) => /^re[cs]i?ent|newest/.test(word));
  const isSeveral =
    order.count !== undefined || tokens.some((token) => is(token, "COMMIT") && /s$|log/.test(token.word));
  const isSearch =
    !paths &&
    !order.count &&
    names.length + words.length > 0 &&
    !has("HOW_MANY") &&
    !order.oldest_first &&
    (!isLatest || has("WHICH", "FIND", "OCCUR"));
  if (has("WHO") && !paths && !isLatest && !isSearch && !order.oldest_first) return { show: "authors" };
  if (
    tokens.some(({ word }) => /^(?:contribu|committers|colabor|author|autor|git_shortlog)/.test(word)) &&
    !isLatest &&
    !order.oldest_first
  )
    return { show: "authors", paths };
  if (isSearch) return { show: "log", about: [...names, ...words] };
  const isPrevious = tokens.some(({ word }) => /^(?:penultim|before|second)/.test(word));
  if (isLatest && !isSeveral && !paths && !isPrevious) return { show: "commit" };
  return { show: "log", paths, ...order };
}
