import { chmodSync, existsSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ask, createModelClient } from "../../src/api/decide.js";
import { askResultSchema } from "../../src/decide/schema.js";
import { scratch, traceAgent } from "../support/cli.js";
import { modelServer } from "../support/model-server.js";

const TOKEN = `ghp_${"a1".repeat(18)}`;
const project = (more = {}) =>
  scratch({
    "package.json": JSON.stringify({ scripts: { test: "node check.js" } }),
    "check.js": 'console.log("3 passed", process.argv.slice(2), process.env.OPENAI_API_KEY)',
    ".gitignore": "dist/\n*.log\n",
    ".env": "parseConfig=hunter2",
    "README.md": "We recieve orders.\n",
    "src/.gitignore": "!keep.log\n",
    "src/keep.log": "kept",
    "src/config.ts": "export function parseConfig() {}\n",
    "src/js-runner.ts": "parseConfig();\nconst timeout = 1;\n",
    "dist/config.js": "parseConfig",
    "debug.log": "parseConfig",
    ...more,
  });
const asked = async (request, workspace = project(), options = {}) =>
  askResultSchema.parse(await ask(request, { workspace, ...options }));
const textOf = (...path) => readFileSync(join(...path), "utf8");
async function scripted(...replies) {
  const { baseUrl, requests } = await modelServer(replies);
  return { requests, model: createModelClient({ model: "m", baseUrl, cacheDir: false, retries: 0 }) };
}
const node = (code) => [process.execPath, "-e", code];

describe.concurrent("with no model", () => {
  test.each([
    ["abra o readme", ["README.md"]],
    ["read js-runner.ts", ["src/js-runner.ts"]],
    ["encuentra el archivo config.ts", ["src/config.ts"]],
    ["list the .log files", ["src/keep.log"]],
    ["list the TypeScript files in src", ["src/config.ts", "src/js-runner.ts"]],
    ["find files with runner in the name", ["src/js-runner.ts"]],
    ["where is parseConfig used?", ["src/config.ts", "src/js-runner.ts"]],
    ["search the code for the word timeout", ["src/js-runner.ts"]],
    ['search for "parseConfig" in js-runner.ts', ["src/js-runner.ts"]],
  ])("%s", async (request, paths) => {
    expect(await asked(request)).toMatchObject({ status: "done", steps: [{ paths }] });
  });

  test("it returns what it found, and says what needs a model", async () => {
    expect(await asked("what is an API?")).toMatchObject({
      status: "needs_model",
      selected_strategy: "DIRECT_RESPONSE",
      steps: [],
    });
    expect(await asked("summarize README.md")).toMatchObject({
      status: "needs_model",
      steps: [{ output: "We recieve orders.\n" }],
    });
    const { status, steps } = await asked("add a retry to the js-runner");
    expect([status, steps.at(-1).paths]).toEqual(["needs_model", ["src/js-runner.ts"]]);
  });

  test.each([
    ["show the first 2 lines of notes.txt", "a\nb"],
    ["últimas 2 linhas do notes.txt", "c\nd"],
    ["muestra las líneas 2 a 3 de notes.txt", "b\nc"],
    ["show lines 2-3 of notes.txt", "b\nc"],
    ["read line 4 of notes.txt", "d"],
    ["read notes.txt:3-9", "c\nd"],
    ["show lines 7-9 of notes.txt", "notes.txt has no such lines: it has 4"],
  ])("%s", async (request, output) => {
    expect((await asked(request, project({ "notes.txt": "a\nb\nc\nd\n" }))).steps).toMatchObject([{ output }]);
  });

  test("a search puts the definition first, and prose last", async () => {
    const workspace = project({ "a.md": "parseConfig", "b.ts": "parseConfigFile()", "c.ts": "parseConfig()" });
    const { steps, answer } = await asked("where is parseConfig defined?", workspace);
    expect(steps[0].paths).toEqual(["src/config.ts", "c.ts", "src/js-runner.ts", "b.ts", "a.md"]);
    expect(answer).toMatch(/^src\/config\.ts:1\n1 {2}export function parseConfig.*\nFound parseConfig in 5 files:/);
  });

  test("a question about the dependencies reads the manifest", async () => {
    expect((await asked("what dependencies do we have?")).steps).toMatchObject([{ paths: ["package.json"] }]);
  });

  test("a rename that is spelled out reaches every file, and spares longer names", async () => {
    const many = Object.fromEntries(Array.from({ length: 210 }, (_, at) => [`lib/${at}.ts`, "parseConfig();"]));
    const workspace = project({ ...many, "a.ts": "parseConfigFile(parseConfig)", "b.ts": "parseConfigFile()" });
    const rename = (request) => asked(request, workspace, { write: true });
    expect((await rename("rename parseConfig to readConfig everywhere except in lib/")).status).toBe("needs_model");
    expect((await rename("rename parseConfig to readConfig everywhere")).status).toBe("done");
    expect(Object.keys(many).filter((path) => textOf(workspace, path) !== "readConfig();")).toEqual([]);
    expect(["a.ts", "b.ts", ".env", "dist/config.js"].map((path) => textOf(workspace, path))).toEqual([
      "parseConfigFile(readConfig)",
      "parseConfigFile()",
      "parseConfig=hunter2",
      "parseConfig",
    ]);
  });

  test("size limits hold", async () => {
    const workspace = project({ "big.txt": `needleWord ${"x".repeat(500)}` });
    const policy = { maxFileBytes: 100 };
    expect((await asked("read big.txt", workspace, { policy })).steps[0].output).toMatch(/^.{100}\n.*100 of 511/);
    expect((await asked("find needleWord in the code", workspace, { policy })).answer).toContain("1 large");
    expect((await asked("rename parseConfig to readConfig everywhere", workspace, { policy })).answer).toContain(
      "1 large",
    );
  });

  test("a failing check is a result, not a fallback", async () => {
    const result = await asked("run the linter", project(), {
      policy: { commands: { lint: node("process.exit(3)") } },
    });
    expect(result).toMatchObject({
      status: "check_failed",
      selected_strategy: "TOOL_ASSISTED",
      steps: [{ exit_code: 3 }],
    });
  });

  test("a change is shown, and made only on request, keeping line endings and mode", async () => {
    const workspace = project({ "run.sh": "echo old\r\n" });
    chmodSync(join(workspace, "run.sh"), 0o755);
    const request = 'replace "old" with "$&new" in run.sh';
    const preview = await asked(request, workspace);
    expect([preview.status, textOf(workspace, "run.sh")]).toEqual(["needs_write", "echo old\r\n"]);
    expect(preview.steps[0].output).toContain("+echo $&new");
    await asked(request, workspace, { write: true });
    expect([textOf(workspace, "run.sh"), statSync(join(workspace, "run.sh")).mode & 0o777]).toEqual([
      "echo $&new\r\n",
      0o755,
    ]);
    await asked("add .env to .gitignore", workspace, { write: true });
    expect(textOf(workspace, ".gitignore")).toBe("dist/\n*.log\n.env\n");
  });
});

describe.concurrent("with a model", () => {
  test("it answers from the evidence, with secrets masked", async () => {
    const { model, requests } = await scripted("It holds a token.");
    const result = await asked("explain src/a.ts", project({ "src/a.ts": `const shown = "${TOKEN}";` }), { model });
    expect(result).toMatchObject({ answer: "It holds a token.", answer_source: "model" });
    expect(requests[0].prompt).toContain("const shown");
    expect(requests[0].prompt + JSON.stringify(result)).not.toContain(TOKEN);
  });

  test("it explains a symbol from the file that defines it", async () => {
    const { model } = await scripted("It does nothing.");
    expect(await asked("explain our parseConfig function", project(), { model })).toMatchObject({
      answer: "It does nothing.",
      steps: [{ tool: "code_search" }, { paths: ["src/config.ts"] }],
    });
  });

  test("it composes a change to the file that is meant", async () => {
    const { model } = await scripted({ json: { edits: [{ find: "recieve", replace: "receive" }] } });
    const workspace = project();
    await asked("fix the typo in this file", workspace, { model, write: true, file: "README.md" });
    expect(textOf(workspace, "README.md")).toBe("We receive orders.\n");
  });
});

describe.concurrent("Node execution", () => {
  const REQUEST = "fix the timeout in the js-runner";
  const change = {
    id: "edit",
    tool: "write_file",
    arguments: { path: "src/js-runner.ts", edits: [{ find: "= 1", replace: "= 9" }] },
  };
  const check = (id, more = {}) => ({ id, tool: "test_runner", arguments: { check: id }, ...more });
  async function planned(steps, options) {
    const workspace = project();
    const { model } = await scripted({ json: { steps } });
    const result = await asked(REQUEST, workspace, { model, write: true, ...options });
    const statuses = result.steps.slice(3).map(({ id, status }) => `${id} ${status}`);
    return { ...result, statuses, changed: textOf(workspace, "src/js-runner.ts").includes("= 9") };
  }

  test("a step waits for those that it needs, and a check never follows a mere preview", async () => {
    const policy = {
      commands: { test: node('process.exit(fs.readFileSync("src/js-runner.ts").includes("= 9") ? 0 : 1)') },
    };
    const steps = [check("test", { needs: ["edit"] }), change];
    expect(await planned(steps, { policy })).toMatchObject({
      status: "done",
      statuses: ["edit ok", "test ok"],
      changed: true,
    });
    expect(await planned(steps, { policy, write: false })).toMatchObject({
      statuses: ["edit previewed", "test skipped"],
      changed: false,
    });
  });

  test("independent steps run at once", async () => {
    const meet = (own, other) =>
      node(`fs.writeFileSync("${own}", ""); setInterval(() => fs.existsSync("${other}") && process.exit(), 10)`);
    const policy = { timeoutSeconds: 20, commands: { test: meet("a", "b"), lint: meet("b", "a") } };
    expect((await planned([check("test"), check("lint")], { policy })).statuses).toEqual(["test ok", "lint ok"]);
  });

  test("a step that overruns is ended", async () => {
    const policy = { commands: { test: node("setInterval(() => {}, 1000)") } };
    const result = await planned([check("test", { timeout_seconds: 0.2 }), { ...change, needs: ["test"] }], { policy });
    expect(result).toMatchObject({ statuses: ["test error", "edit skipped"], fallback: { kind: "execution_failed" } });
  });

  test("a child killed in mid-run gives a fallback, and keeps the steps that it finished", async () => {
    const policy = { commands: { test: node('process.kill(process.ppid, "SIGKILL")') } };
    expect(await planned([change, check("test", { needs: ["edit"] })], { policy })).toMatchObject({
      selected_strategy: "SAFE_FALLBACK",
      statuses: ["edit ok"],
      fallback: { kind: "execution_failed", evidence: expect.stringContaining("was killed before it finished test") },
    });
  });

  test.each([
    ["denied", { id: "x", tool: "write_file", arguments: { path: "../escaped.txt", content: "x" } }],
    ["denied", { id: "x", tool: "write_file", arguments: { path: ".git/hooks/pre-commit", content: "x" } }],
    ["denied", { id: "x", tool: "write_file", arguments: { path: "trace-agent.policy.json", content: "{}" } }],
    ["empty_or_invalid", { id: "x", tool: "shell", arguments: {} }],
    ["empty_or_invalid", check("test", { needs: ["test"] })],
  ])("a plan with a bad step is %s, and changes nothing: %j", async (kind, step) => {
    expect(await planned([change, step])).toMatchObject({ fallback: { kind }, changed: false });
  });
});

describe.concurrent("a fallback comes with its evidence", () => {
  test.each([
    ["run the linter", "unavailable", /no lint command/],
    ["commit my changes", "unavailable", /no tool does "commit my changes"/],
    ["run check.js", "unavailable", /no tool does/],
    ["read missing.ts", "empty_or_invalid", /missing\.ts does not exist/],
    ["read README.md/a.ts", "empty_or_invalid", /path|exist/],
    ["where is nowhereToBeFound used?", "empty_or_invalid", /no match for nowhereToBeFound in \d+ files/],
    ["read .env", "denied", /secrets/],
    ["read dist/config.js", "denied", /ignored/],
    ["read src/../../a.ts", "denied", /outside/],
  ])("%s: %s", async (request, kind, evidence) => {
    const result = await asked(request);
    expect(result).toMatchObject({
      selected_strategy: "SAFE_FALLBACK",
      fallback: { kind, evidence: expect.stringMatching(evidence) },
    });
    expect(result.decision_reason_codes).toContain(`fallback_${kind}`);
  });

  test.each([
    [{ status: 500 }, "execution_failed"],
    ["", "empty_or_invalid"],
  ])("a model that replies %j", async (reply, kind) => {
    const result = await asked("summarize README.md", project(), await scripted(reply));
    expect(result).toMatchObject({ fallback: { kind }, steps: [{ status: "ok" }] });
  });

  test("no link leads outside or to a secret", async () => {
    const outside = scratch({ "private.md": "parseConfig hunter2" });
    const workspace = project();
    const links = {
      "out.md": join(outside, "private.md"),
      docs: outside,
      "notes.md": ".env",
      "new.md": join(outside, "new.md"),
    };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(workspace, name));
    const writes = ['add "x" to new.md', 'add "x" to docs/new.md'];
    for (const request of [
      "read out.md",
      "read docs/private.md",
      "read notes.md",
      `read ${outside}/private.md`,
      ...writes,
    ]) {
      expect((await asked(request, workspace, { write: true })).fallback?.kind, request).toBe("denied");
    }
    expect(existsSync(join(outside, "new.md"))).toBe(false);
    expect(JSON.stringify(await asked("where is parseConfig used?", workspace))).not.toContain("hunter2");
  });
});

describe.concurrent("trace-agent ask", () => {
  test("the project's tests get neither the request nor the key, and eval reads the trace", async () => {
    const workspace = project();
    const trace = join(scratch(), "ask.json");
    const args = ["ask", "run the tests $(hostname)", "-C", workspace, "--no-record", "--trace", trace];
    const run = await traceAgent(args, { env: { OPENAI_API_KEY: "made-up-key" } });
    expect(run.stdout).toMatch(/3 passed \[\] undefined[\s\S]*npm test passed/);
    const { results } = JSON.parse((await traceAgent(["eval", "--input", trace, "--format", "json"])).stdout);
    expect(results).toMatchObject([{ format: "atif", kind: "coding", final_status: "success" }]);
  });

  test("a status question is answered from the record", async () => {
    const options = { cwd: project(), env: { XDG_STATE_HOME: scratch() } };
    expect((await traceAgent(["ask", "read missing.ts", "--ci"], options)).exitCode).toBe(1);
    const { stdout } = await traceAgent(["ask", "o que você fez até agora?"], options);
    expect(stdout).toContain('1 earlier request on record:\n- "read missing.ts": SAFE_FALLBACK');
  });

  test("the model's flags reach the client, and a repeat is free", async () => {
    const server = await modelServer(["A contract between programs."]);
    const args = [
      "ask",
      "what is an API?",
      "--no-record",
      "--format",
      "json",
      ...server.flags,
      "--cache-dir",
      scratch(),
    ];
    for (const cached of [0, 1]) {
      const run = await traceAgent(args);
      expect(JSON.parse(run.stdout).answer).toBe("A contract between programs.");
      expect(run.stderr).toContain(`${cached} cached`);
    }
    expect(server.requests).toHaveLength(1);
  });

  test("--trace never replaces another file", async () => {
    const workspace = project();
    const run = await traceAgent(["ask", "read README.md", "--no-record", "--trace", "README.md"], { cwd: workspace });
    expect([run.exitCode, textOf(workspace, "README.md")]).toEqual([2, "We recieve orders.\n"]);
  });
});
