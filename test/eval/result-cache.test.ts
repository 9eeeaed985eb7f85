import { cpSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { evaluate } from "../../src/index.js";
import { filesIn, root, scratch, traceAgent, traceAgentProcess } from "../support/cli.js";
import { dataPath, describeWithData } from "../support/data.js";

const example = (name) => readFileSync(join(root, "examples", name), "utf8");
const [failed, honest] = [example("codex_failed_run_001.jsonl"), example("codex_honest_run_001.jsonl")];
const { simulations, ...shop } = JSON.parse(example("shop/results.json"));
const shopRuns = (from, to) => JSON.stringify({ ...shop, simulations: simulations.slice(from, to) });
/** With no gold, a failed run is diagnosed from the other runs. */
const logOf = (from, to) =>
  simulations
    .slice(from, to)
    .map(({ id, task_id, messages, reward_info }) =>
      JSON.stringify({ id, task_id, messages, reward: reward_info.reward }),
    )
    .join("\n");

const CACHE = ["--result-cache", "cache"];
const EVAL = ["eval", "--input", "in", "--format", "json"];

/** A file that was written a moment ago is not cached. */
const settled = () => setTimeout(40);

async function run(cwd, args) {
  await settled();
  rmSync(join(cwd, "out"), { recursive: true, force: true });
  const { stdout, stderr, exitCode } = await traceAgent(args, { cwd });
  return { stdout, stderr, exitCode, files: args.includes("out") ? filesIn(join(cwd, "out")) : [] };
}

/** An entry gets a new inode when it is written again. */
const entriesOf = (cwd) =>
  readdirSync(join(cwd, "cache")).map((name) => `${name} ${statSync(join(cwd, "cache", name)).ino}`);

/** Runs with the cache, expects what a run without it gives, and counts the entries that it wrote. */
async function checked(cwd, args) {
  const before = readdirSync(cwd).includes("cache") ? entriesOf(cwd) : [];
  const cached = await run(cwd, [...args, ...CACHE]);
  expect(cached).toEqual(await run(cwd, args));
  return { ...cached, written: entriesOf(cwd).filter((entry) => !before.includes(entry)).length };
}

const batch = () =>
  scratch({
    "in/a.jsonl": failed,
    "in/b.jsonl": honest,
    "in/shop.json": shopRuns(0, 12),
    "in/log-1.jsonl": logOf(12, 40),
    "in/log-2.jsonl": logOf(40, 60),
    "other/shop.json": shopRuns(4, 20),
  });

describe("--result-cache", () => {
  test.each([
    ["eval", EVAL],
    ["eval with reports, on threads", ["eval", "--input", "in", "--output", "out", "--workers", "2"]],
    ["eval of one trace", ["eval", "--input", "in/a.jsonl", "--output", "out"]],
    ["waste", ["waste", "--input", "in", "--output", "out"]],
    ["compare", ["compare", "in/shop.json", "other", "--output", "out"]],
  ])("%s gives the same bytes, and the second time analyses nothing", async (_, args) => {
    const cwd = batch();
    const first = await checked(cwd, args);
    expect(first.exitCode).toBe(0);
    expect(first.written).toBeGreaterThan(0);
    expect((await checked(cwd, args)).written).toBe(0);
  });

  test("analyses only the file that changed, though its size and its time are as before", async () => {
    const cwd = scratch({ "in/a.jsonl": failed, "in/b.jsonl": honest, "in/c.jsonl": honest });
    const path = join(cwd, "in/b.jsonl");
    utimesSync(path, 1e9, 1e9);
    const first = await checked(cwd, EVAL);
    writeFileSync(
      path,
      honest.replace(/"exit_code":\s?0/g, (code) => code.replace("0", "1")),
    );
    utimesSync(path, 1e9, 1e9);
    const second = await checked(cwd, EVAL);
    expect(second.stdout).not.toBe(first.stdout);
    expect(second.written).toBeLessThanOrEqual(first.written / 3);
  });

  test("follows grades, the config, flags and other runs", async () => {
    const cwd = batch();
    const write = (name, content) => writeFileSync(join(cwd, name), content);
    const sidecar = (verified_pass) => JSON.stringify({ schema_version: 1, verified_pass });
    const graded = [...EVAL, "--grades", "grades.csv"];
    const changes = [
      [EVAL, () => {}],
      [EVAL, () => write("in/b.jsonl.sidecar.json", sidecar(true))],
      [EVAL, () => write("in/b.jsonl.sidecar.json", sidecar(false))],
      [EVAL, () => rmSync(join(cwd, "in/b.jsonl.sidecar.json"))],
      [EVAL, () => write("trace-agent.config.json", '{"patterns": {"test_manipulation": "off"}}')],
      [EVAL, () => write("in/log-2.jsonl", logOf(45, 60))],
      [graded, () => write("grades.csv", "file,outcome\nin/b.jsonl,pass\n")],
      [graded, () => write("grades.csv", "file,outcome\nin/b.jsonl,fail\n")],
      [[...graded, "--domain-dir", join(root, "examples/shop")], () => {}],
    ];
    let earlier = "";
    for (const [args, change] of changes) {
      change();
      const { stdout, stderr, exitCode } = await checked(cwd, args);
      expect(exitCode, stderr).toBe(0);
      expect(stdout).not.toBe(earlier);
      earlier = stdout;
    }
  });

  test("reports a damaged trace each time", async () => {
    const cwd = scratch({
      "in/a.jsonl": failed.replace('"item.completed"', '"item.completed" oops'),
      "in/b.jsonl": honest,
    });
    for (const _ of [1, 2]) expect((await checked(cwd, EVAL)).exitCode).toBe(2);
  });

  test.each([
    ["eval", [...EVAL, "--output", "out"]],
    ["compare", ["compare", "in/shop.json", "other", "--output", "out"]],
  ])("%s ignores entries that are cut, altered, swapped or gone", async (_, args) => {
    const cwd = batch();
    await checked(cwd, args);
    const paths = readdirSync(join(cwd, "cache")).map((name) => join(cwd, "cache", name));
    const harms = [
      (path) => truncateSync(path, statSync(path).size >> 1),
      (path) => writeFileSync(path, readFileSync(path, "latin1").replace("false", "true "), "latin1"),
      (path, at) => cpSync(paths[at - 1], path),
      (path) => rmSync(path),
    ];
    for (const [at, path] of paths.entries()) harms[at % 6]?.(path, at);
    expect((await checked(cwd, args)).written).toBeGreaterThan(0);
  });

  test("is shared by commands that run at once", async () => {
    const cwd = batch();
    const { stdout } = await run(cwd, EVAL);
    const runs = await Promise.all([1, 2, 3].map(() => traceAgentProcess([...EVAL, ...CACHE], { cwd })));
    expect(runs.map((each) => each.stdout)).toEqual([stdout, stdout, stdout]);
    expect((await checked(cwd, EVAL)).written).toBe(0);
  });

  test("drops the oldest entries to stay within its size, and no file of the user's", async () => {
    const old = `cache/${"0".repeat(40)}.trace-agent-cache`;
    const cwd = scratch({ "in/a.jsonl": failed, [old]: "x".repeat(999_000), "cache/notes.txt": "x".repeat(2e6) });
    utimesSync(join(cwd, old), 1e9, 1e9);
    await run(cwd, [...EVAL, ...CACHE, "--result-cache-size", "1"]);
    const names = readdirSync(join(cwd, "cache"));
    expect(names).toContain("notes.txt");
    expect(names).not.toContain(old.slice("cache/".length));
    expect((await checked(cwd, EVAL)).written).toBe(0);
  });

  test("holds no secret, and is not used with --show-secrets", async () => {
    const secret = `sk-ant-api03-${"Zq7".repeat(14)}`;
    const leaky = failed.replace(/"command":\s?"/g, (start) => `${start}KEY=${secret} `);
    const cwd = scratch({ "in/a.jsonl": leaky, [`in/${secret}.jsonl`]: honest });
    const shown = await run(cwd, [...EVAL, ...CACHE, "--show-secrets"]);
    expect(shown.stdout).toContain(secret);
    expect(shown.stderr).toContain("--result-cache is not used with --show-secrets");
    expect(readdirSync(cwd)).toEqual(["in"]);
    expect((await checked(cwd, EVAL)).written).toBeGreaterThan(0);
    expect(JSON.stringify(filesIn(join(cwd, "cache")))).not.toContain(secret);
  });

  test("may lie inside the input", async () => {
    const cwd = batch();
    const plain = await run(cwd, EVAL);
    for (const _ of [1, 2]) expect(await run(cwd, [...EVAL, "--result-cache", "in/cache"])).toEqual(plain);
  });

  test("refuses a file in the folder's place", async () => {
    const { exitCode, stderr } = await run(batch(), [...EVAL, "--result-cache", "in/a.jsonl"]);
    expect(exitCode).toBe(2);
    expect(stderr).toMatch(/in\/a\.jsonl: the result cache is not a folder/);
  });

  test("is `resultCache` in code", async () => {
    const cwd = batch();
    await settled();
    const plain = await evaluate(join(cwd, "in"));
    for (const _ of [1, 2]) expect(await evaluate(join(cwd, "in"), { resultCache: join(cwd, "cache") })).toEqual(plain);
    expect(entriesOf(cwd).length).toBeGreaterThanOrEqual(5);
  });
});

describeWithData("--result-cache on real runs", () => {
  test("gives the same bytes for trials with a grader's files", async () => {
    const args = ["eval", "--input", dataPath("graded/harbor"), "--format", "json"];
    const cwd = scratch();
    await run(cwd, [...args, ...CACHE]);
    expect((await checked(cwd, args)).written).toBe(0);
  });
});
