import { entriesOf, tryGit } from "../../harness/git.js";
import { countBy, maxBy, sum } from "../../support/collections.js";
import { counted, oneLine } from "../../support/text.js";
import type { GitQuery } from "../schema.js";
import { DeadEnd } from "./dead-end.js";
import { bestLikeness, keywordsOf, topicsOf } from "./keywords.js";
import { type Found, listed } from "./list-files.js";
import type { Workspace } from "./workspace.js";

interface Commit {
  line: string;
  author: string;
  message: string;
}

type Git = (...args: string[]) => Promise<string>;

const LOG_FORMAT = "--format=%H%x1f%as%x1f%an%x1f%s%x1f%b";
/** Each keeps git from starting a program that a configuration names, or from reading a file that it names. */
const PLAIN_LOG = [
  "--no-show-signature",
  "--no-mailmap",
  "--no-notes",
  "--no-ext-diff",
  "--no-textconv",
  "--no-color",
  "--ignore-submodules=all",
];
const HASH_LENGTH = 10;
const USUAL_COUNT = 30;
const BODY_LINES = 8;

/** Reads the repository's history, as far as it concerns the workspace. It shows names and counts, never a file's text. */
export async function gitHistory(workspace: Workspace, query: GitQuery, seconds: number): Promise<Found> {
  const paths = query.paths?.map((path) => workspace.admit(path).path || ".") ?? [];
  const git = await safeGit(workspace, seconds);
  const lines = await { status, branches, log, commit, authors }[query.show](git, { ...query, paths }, workspace);
  return { output: listed(lines, lines.length), paths };
}

async function safeGit({ root }: Workspace, seconds: number): Promise<Git> {
  // No lock is taken, and a partial clone fetches nothing.
  const env: Record<string, string> = {
    GIT_OPTIONAL_LOCKS: "0",
    GIT_NO_LAZY_FETCH: "1",
    GIT_ALLOW_PROTOCOL: "",
    GIT_LITERAL_PATHSPECS: "1",
    GIT_PAGER: "cat",
  };
  const git: Git = async (...args) => {
    const { exitCode, ended, stdout, stderr } = await tryGit(args, { cwd: root, env, timeoutMs: seconds * 1000 });
    if (exitCode === 0) return stdout;
    if (ended !== "exited") throw new DeadEnd("execution_failed", `git ${args[0]} ended: ${ended}`);
    throw new DeadEnd(
      stderr.includes("not a git repository") ? "unavailable" : "empty_or_invalid",
      `git says: ${oneLine(stderr.split("\n")[0] ?? "")}`,
    );
  };
  // To compare a file with the index, git would run it through its filter.
  const filters = entriesOf(await git("config", "-z", "--name-only", "--list")).filter((key) =>
    key.startsWith("filter."),
  );
  for (const [at, key] of filters.entries())
    Object.assign(env, { [`GIT_CONFIG_KEY_${at}`]: key, [`GIT_CONFIG_VALUE_${at}`]: "" });
  env.GIT_CONFIG_COUNT = String(filters.length);
  return git;
}

async function status(git: Git, { paths = [] }: GitQuery, workspace: Workspace): Promise<string[]> {
  const prefix = (await git("rev-parse", "--show-prefix")).replace(/\n$/, "");
  const flags = [
    "--porcelain",
    "-z",
    "--branch",
    "--no-renames",
    "--ignore-submodules=all",
    "--untracked-files=normal",
  ];
  const [branch = "", ...entries] = entriesOf(
    await git("status", ...flags, "--", ...(paths.length > 0 ? paths : ["."])),
  );
  const changes = entries.map((entry) => ({ state: entry.slice(0, 2), path: entry.slice(3 + prefix.length) }));
  const summary =
    changes.length === 0
      ? "The working tree is clean: nothing is uncommitted."
      : `${counted(changes.length, "uncommitted path")}:`;
  return [
    `On branch ${branch.slice(3)}`,
    summary,
    ...shownOf(changes, workspace, ({ state, path }) => `${stateText(state)} ${path}`),
  ];
}

function stateText(state: string): string {
  if (state === "??") return "untracked";
  const kind = { A: "added", D: "deleted", U: "conflicted" }[state.trim().charAt(0)] ?? "modified";
  return state.startsWith(" ") ? kind : `${kind} (staged)`;
}

function shownOf<Entry extends { path: string }>(
  entries: Entry[],
  workspace: Workspace,
  lineOf: (entry: Entry) => string,
): string[] {
  const shown = entries.filter(({ path }) => workspace.shows(path));
  const hidden = entries.length - shown.length;
  return [
    ...shown.map((entry) => `  ${oneLine(lineOf(entry), 300)}`),
    ...(hidden > 0 ? [`  and ${counted(hidden, "secret or ignored file")}`] : []),
  ];
}

async function branches(git: Git): Promise<string[]> {
  const format = "--format=%(if)%(HEAD)%(then)* %(else)  %(end)%(refname:short) %(objectname:short=10) %(subject)";
  const all = await git("for-each-ref", "--sort=-committerdate", format, "refs/heads", "refs/remotes", "refs/tags");
  const current = (await git("branch", "--show-current")).trim();
  return [current ? `On branch ${current}` : "On no branch", ...all.split("\n").filter(Boolean)];
}

async function commitsOf(git: Git, { paths = [], touching }: GitQuery, ...more: string[]): Promise<Commit[]> {
  const isWhole = paths.length === 0 && !touching && (await git("rev-parse", "--show-prefix")).trim() === "";
  // A search of the changes must not tell what a secret file holds, so it is given the files to look in.
  const search = touching ? [`-S${touching}`] : [];
  const output = await git(
    "log",
    "-z",
    ...PLAIN_LOG,
    LOG_FORMAT,
    ...search,
    ...more,
    "--",
    ...(paths.length > 0 || isWhole ? paths : ["."]),
  );
  return entriesOf(output).map((entry) => {
    const [hash = "", date, author = "", subject, body] = entry.split("\x1f");
    return {
      line: oneLine(`${hash.slice(0, HASH_LENGTH)} ${date} ${author}: ${subject}`, 240),
      author,
      message: `${subject}\n${body}`,
    };
  });
}

async function log(git: Git, query: GitQuery): Promise<string[]> {
  const { paths = [], about = [], touching, count = USUAL_COUNT, oldest_first } = query;
  if (touching && paths.length === 0) throw new DeadEnd("empty_or_invalid", `no file holds ${touching}`);
  const all = await commitsOf(git, query);
  const commits = about.length > 0 ? mostAbout(all, about) : all;
  const scope = [
    about.length > 0 && `about ${about.join(", ")}`,
    touching && `that added or removed ${touching}`,
    paths.length > 0 && `in ${oneLine(paths.join(", "))}`,
  ];
  const what = ["", ...scope.filter(Boolean)].join(" ");
  if (commits.length === 0) throw new DeadEnd("empty_or_invalid", `there is no commit${what}`);
  const shown = (oldest_first ? commits.toReversed() : commits).slice(0, count);
  const order = about.length > 0 ? "the best match" : oldest_first ? "the oldest" : "the newest";
  return [`${counted(commits.length, "commit")}${what}, ${order} first:`, ...shown.map(({ line }) => line)];
}

function mostAbout(commits: readonly Commit[], about: readonly string[]): Commit[] {
  const topics = topicsOf(about);
  const matches = commits.map(({ message }) => {
    const [subject = [], whole = []] = [message.split("\n")[0] ?? "", message].map(keywordsOf);
    return topics.map((topic) => bestLikeness(topic, subject) + bestLikeness(topic, whole));
  });
  const rarities = topics.map((_, at) =>
    Math.log(1 + commits.length / (1 + matches.filter((match) => match[at]).length)),
  );
  const scored = commits.map((commit, index) => ({
    commit,
    score: sum(rarities.map((rarity, at) => rarity * (matches[index]?.[at] ?? 0))),
  }));
  const top = maxBy(scored, ({ score }) => score)?.score ?? 0;
  return scored
    .filter(({ score }) => score > 0 && score >= top * 0.4)
    .sort((a, b) => b.score - a.score)
    .map((each) => each.commit);
}

async function commit(git: Git, query: GitQuery, workspace: Workspace): Promise<string[]> {
  const { commit: name = "HEAD" } = query;
  const [found] = await commitsOf(git, { show: "log" }, "-1", `${name}^{commit}`);
  if (!found) throw new DeadEnd("empty_or_invalid", `no commit up to ${name} touches the workspace`);
  const flags = ["-z", "--numstat", "--no-renames", "--relative", "--format=", "--diff-merges=first-parent"];
  const files = entriesOf(await git("show", ...PLAIN_LOG, ...flags, found.line.slice(0, HASH_LENGTH), "--")).map(
    (entry) => {
      const [added, removed, ...path] = entry.trimStart().split("\t");
      return { path: path.join("\t"), change: added === "-" ? "binary" : `+${added} -${removed}` };
    },
  );
  const body = found.message.split("\n").slice(1).filter(Boolean).slice(0, BODY_LINES);
  return [
    found.line,
    ...body,
    `${counted(files.length, "file")} changed:`,
    ...shownOf(files, workspace, ({ path, change }) => `${path} ${change}`),
  ];
}

async function authors(git: Git, query: GitQuery): Promise<string[]> {
  const commits = await commitsOf(git, query);
  const counts = [...countBy(commits, ({ author }) => author)].sort(([, a], [, b]) => b - a);
  return [
    `${counted(commits.length, "commit")} by ${counted(counts.length, "author")}:`,
    ...counts.map(([name, count]) => `  ${oneLine(name)}: ${count}`),
  ];
}
