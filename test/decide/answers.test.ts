import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ask } from "../../src/api/decide.js";
import { askResultSchema } from "../../src/decide/schema.js";
import { root, scratch, traceAgent } from "../support/cli.js";

const filler = (count) => Array.from({ length: count }, (_, at) => `export const filler${at} = ${at};\n`).join("");
const FILES = {
  "package.json": JSON.stringify(
    { version: "1.2.3", scripts: { test: "node -e 'throw 1'" }, dependencies: { zod: "^4.1.0", chalk: "5.0.0" } },
    null,
    2,
  ),
  "vitest.config.ts": "export default { test: { testTimeout: 9000 } };\n",
  "deploy.yml": "jobs:\n  build:\n    runs-on: debian\n  ship:\n    region: lisbon\n",
  "Cargo.toml": '[package]\nname = "crab"\n\n[profile.release]\nopt-level = 3\n',
  "docs/guide.md": "# Guide\n\n## Install\n\nUse the ladder.\n\n```sh\n# Usage\n```\n\n## Usage\n\nClimb it.\n",
  "src/money.ts": `${filler(80)}/** Half goes up. */\nexport function roundCents(amount) {\n  return Math.round(amount * 100);\n}\n${filler(80)}`,
  "src/login.py": "def check(user):\n    # Hashes the password with a salt.\n    return roundCents(user)\n",
  "src/report.ts": 'save("summary.csv");\n',
  "run.jsonl": readFileSync(join(root, "examples/codex_failed_run_001.jsonl"), "utf8"),
  ".npmrc": "save-exact=true\n",
};
const workspace = scratch(FILES);
const asked = async (request, folder = workspace) => askResultSchema.parse(await ask(request, { workspace: folder }));

describe.concurrent("an answer is the part that was asked for, with its place", () => {
  test.each([
    ["what version of zod do we use?", ["package.json:7", "^4.1.0"], "chalk"],
    ["qual a region no deploy.yml?", ["deploy.yml:5  jobs > ship > region", "lisbon"], "debian"],
    ["opt-level in Cargo.toml", ["Cargo.toml:5", "opt-level = 3"], "crab"],
    ["show the Usage section of docs/guide.md", ["docs/guide.md:11-13", "Climb it."], "ladder"],
    ["print the body of roundCents in money.ts", ["src/money.ts:81-84", "Half goes up", "amount * 100"], "filler"],
    ["show me the vitest config", ["testTimeout: 9000"], "throw"],
    ["read src/money.ts", ["src/money.ts:1-164", "ask for lines 49-164"], "roundCents"],
    ["last 2 lines of src/login.py", ["src/login.py:2-3"], "def check"],
    ["how many lines is src/money.ts", ["164 lines"], "filler"],
    ["biggest file in src/", ["src/money.ts: 164 lines"], "run.jsonl"],
    ["ls src", ["3 files in src", "src/login.py"], "docs"],
    ["onde a gente faz o hash da senha?", ["src/login.py:2"], "money"],
    ["where is roundCents defined and what version of chalk do we use", ["src/money.ts:81", "5.0.0"], "zod"],
    ["why did run.jsonl fail", ["test manipulation", "tests/test_parser.py"], "item.completed"],
    ["cat .npmrc", ["save-exact"], "secret"],
  ])("%s", async (request, held, absent) => {
    const { answer, status, steps } = await asked(request);
    for (const part of held) expect(answer).toContain(part);
    expect(answer).not.toContain(absent);
    expect([status, steps.filter(({ tool }) => tool === "test_runner" || tool === "write_file")]).toEqual(["done", []]);
  });

  test("a name that is no file is searched for in the code, and the steps show both", async () => {
    const { answer, steps } = await asked("read summary.csv");
    expect(answer).toMatch(/no file summary\.csv[\s\S]*src\/report\.ts:1/);
    expect(steps.map(({ tool, status }) => `${tool} ${status}`)).toEqual(["read_file error", "code_search ok"]);
    expect(await asked("read nowhere.csv")).toMatchObject({ status: "fallback", steps: [{}, { tool: "code_search" }] });
  });

  test("in doubt it looks, and says how to order a change", async () => {
    const { answer, decision_reason_codes } = await asked("Have src/login.py salt twice.");
    expect(decision_reason_codes).toContain("change_not_asked_for");
    expect(answer).toContain("Nothing was changed.");
  });

  test("an .npmrc that holds a login is a secret file", async () => {
    const result = await asked("cat .npmrc", scratch({ ".npmrc": "//registry.example.org/:_authToken=hunter2" }));
    expect(result.fallback.kind).toBe("denied");
    expect(JSON.stringify(result)).not.toContain("hunter2");
  });

  test("the terminal shows a screen at most", async () => {
    const { stdout } = await traceAgent(["ask", "read src/money.ts", "-C", workspace, "--no-record"]);
    expect(stdout.split("\n").length).toBeLessThanOrEqual(60);
  });
});

describe("git_history", () => {
  function repository() {
    const folder = scratch({ "app/a.ts": "one\n", "app/.env": "KEY=hunter2\n", "other/b.ts": "two\n" });
    const git = (...args) =>
      execFileSync("git", ["-c", "user.name=Ada", "-c", "user.email=ada@example.org", ...args], { cwd: folder });
    git("init", "-q", "-b", "trunk");
    git("add", ".");
    git("commit", "-qm", "Start the shop");
    writeFileSync(join(folder, "other/b.ts"), "three\n");
    git("commit", "-qam", "Mend the basket");
    return { folder, git };
  }

  test.each([
    ["what changed in the last commit?", /Ada: Mend the basket\n1 file changed:\n {2}other\/b\.ts \+1 -1$/],
    ["histórico do app/a.ts", /^1 commit in app\/a\.ts.*\n.*Start the shop$/],
    ["find the commit about the basket", /^1 commit about basket.*\n.*Mend the basket$/],
    ["¿en qué rama estoy?", /^On branch trunk/],
    ["git status", /clean/],
  ])("%s", async (request, answer) => {
    expect(await asked(request, repository().folder)).toMatchObject({
      decision_suggested_tools: ["git_history"],
      answer: expect.stringMatching(answer),
    });
  });

  test("it stays in the workspace, and names no secret file", async () => {
    const app = join(repository().folder, "app");
    expect((await asked("what changed in the last commit?", app)).answer).toMatch(
      /Start the shop\n2 files changed:\n {2}a\.ts \+1 -0\n {2}and 1 secret/,
    );
    expect((await asked("git log for .env", app)).status).toBe("fallback");
    expect((await asked("git status", workspace)).fallback.kind).toBe("unavailable");
  });

  test("it runs nothing that the repository's configuration names", async () => {
    const { folder, git } = repository();
    const mark = join(scratch(), "ran");
    writeFileSync(join(folder, ".git/info/attributes"), "* filter=spy diff=spy\n");
    for (const key of [
      "filter.spy.clean",
      "filter.spy.process",
      "diff.spy.textconv",
      "diff.external",
      "core.fsmonitor",
      "core.pager",
    ])
      git("config", key, `touch ${mark}; false`);
    git("config", "filter.spy.required", "true");
    writeFileSync(join(folder, "app/a.ts"), "uno\n");
    utimesSync(join(folder, "other/b.ts"), 1, 1);
    expect((await asked("git status", folder)).answer).toMatch(/1 uncommitted path:\n {2}modified app\/a\.ts$/);
    expect((await asked("what changed in the last commit?", folder)).status).toBe("done");
    expect(existsSync(mark)).toBe(false);
  });
});
