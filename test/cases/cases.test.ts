import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { makeCases, readCases, readTraces, runCases, traceFromMessages } from "../../src/index.js";
import { root, scratch, traceAgent } from "../support/cli.js";
import { dataPath, describeWithData } from "../support/data.js";
import { modelServer } from "../support/model-server.js";

const SHOP = join(root, "examples/shop/results-weaker.json");
const EXAMPLE = `node ${join(root, "examples/cases/agent.mjs")}`;
const replaying = (file) => `node ${join(import.meta.dirname, "replay-agent.mjs")} ${file}`;

async function made(input, ...more) {
  const folder = join(scratch(), "cases");
  await traceAgent(["cases", "make", "--input", input, "--output", folder, ...more], { reject: true });
  return folder;
}

async function run(folder, ...flags) {
  const { stdout, exitCode } = await traceAgent(["cases", "run", folder, "--format", "json", ...flags]);
  return { exitCode, ...JSON.parse(stdout) };
}

const calling = (name, values) => ({
  role: "assistant",
  content: null,
  tool_calls: [{ id: "c", type: "function", function: { name, arguments: JSON.stringify(values) } }],
});
const saying = (content) => ({ role: "assistant", content });
const result = (value) => ({ role: "tool", tool_call_id: "c", content: JSON.stringify(value) });
const RIGHT = { name: "cancel_booking", arguments: { booking_id: "B-1001" } };

/** The agent cancels B-2002, and should have cancelled B-1001. */
function wrongBooking(details = { expectedCalls: [RIGHT] }, opening = "Please cancel my yoga class.") {
  const bookings = [
    { booking_id: "B-1001", name: "Yoga" },
    { booking_id: "B-2002", name: "Tennis" },
  ];
  const messages = [
    { role: "user", content: opening },
    calling("list_bookings", {}),
    result({ bookings }),
    calling("cancel_booking", { booking_id: "B-2002" }),
    result({ booking_id: "B-2002", status: "cancelled" }),
    saying("It is cancelled."),
    { role: "user", content: "Thanks." },
  ];
  return traceFromMessages(messages, { id: "gym", passed: false, ...details });
}

const inTurn =
  (...answers) =>
  () =>
    answers.shift() ?? saying("Goodbye.");
const verdictOf = async (agent, cases = makeCases([wrongBooking()]), options = {}) =>
  (await runCases(cases, agent, options)).results[0];

describe("on the sample shop", () => {
  let failures = "";
  beforeAll(async () => {
    failures = await made(SHOP);
  });

  test("an agent that repeats its recording fails the cases of its failures, and passes those of its passes", async () => {
    const failed = await run(failures, "--agent-command", replaying(SHOP), "--ci");
    expect(failed).toMatchObject({ exitCode: 1, summary: { cases: 40, passed: 0 } });
    const passed = await run(await made(SHOP, "--passed"), "--agent-command", replaying(SHOP), "--ci");
    expect(passed).toMatchObject({ exitCode: 0, summary: { failed: 0 } });
    expect(passed.summary.passed).toBeGreaterThan(10);
  });

  test("the manual's loop: compare finds the mended agent better, and JUnit lists the failures", async () => {
    const out = scratch();
    const junit = join(out, "junit.xml");
    const before = await run(failures, "--agent-command", EXAMPLE, "--output", join(out, "before"), "--junit", junit);
    const after = await run(failures, "--agent-command", `${EXAMPLE} --mended`, "--output", join(out, "after"));
    const manual = readFileSync(join(root, "docs/cases.md"), "utf8");
    for (const { summary } of [before, after]) expect(manual).toContain(`${summary.passed} of 40 cases passed`);
    expect(readFileSync(junit, "utf8").match(/<failure /g)).toHaveLength(before.summary.failed);
    const { stdout } = await traceAgent(["compare", join(out, "before"), join(out, "after"), "--format", "json"]);
    expect(JSON.parse(stdout)).toMatchObject({ paired_tasks: 40, verdict: "better" });
  });

  test("making them again keeps a case that was edited, and a damaged one is named", async () => {
    const folder = await made(SHOP);
    const path = join(folder, readdirSync(folder)[0]);
    const edited = readFileSync(path, "utf8").replace('"call"', '"cal"');
    writeFileSync(path, edited);
    const again = await traceAgent(["cases", "make", "--input", SHOP, "--output", folder]);
    expect(again.stdout).toContain("40 of them were there already");
    expect(readFileSync(path, "utf8")).toBe(edited);
    const refused = await traceAgent(["cases", "run", folder, "--agent-command", EXAMPLE]);
    expect(refused.exitCode).toBe(2);
    expect(refused.stderr).toContain(path);
  });
});

describe("a case", () => {
  test("starts where the run went wrong, and passes on the right call", async () => {
    const [testCase] = makeCases([wrongBooking()]);
    expect(testCase.messages.map(({ role }) => role)).toEqual(["user", "assistant", "tool"]);
    expect(testCase.must).toEqual([{ call: RIGHT.name, arguments: RIGHT.arguments }]);
    expect(testCase.tools.map((tool) => tool.function.name)).toEqual(["cancel_booking", "list_bookings"]);
    const agent = inTurn(calling("list_bookings", {}), saying("Yoga?"), calling(RIGHT.name, RIGHT.arguments));
    expect(await verdictOf(agent)).toMatchObject({ passed: true });
  });

  test("fails on another wrong write, even where the right one follows", async () => {
    const agent = inTurn(calling(RIGHT.name, { booking_id: "B-3003" }), calling(RIGHT.name, RIGHT.arguments));
    expect(await verdictOf(agent)).toMatchObject({ passed: false, reason: expect.stringContaining("B-3003") });
  });

  test("answers a call that was never recorded in stated words, and ends an agent that goes on for ever", async () => {
    const { results, runs } = await runCases(makeCases([wrongBooking()]), () => calling("get_weather", {}));
    expect(runs[0].messages.at(-1).content).toBe("No result was recorded for this call.");
    expect(results[0].reason).toMatch(/without an end.*had no recorded result/);
  });

  test("passes only when every trial does", async () => {
    const agent = inTurn(calling(RIGHT.name, RIGHT.arguments), calling(RIGHT.name, { booking_id: "B-2002" }));
    const verdict = await verdictOf(agent, undefined, { trials: 2 });
    expect([verdict.passed, ...verdict.trials.map(({ passed }) => passed)]).toEqual([false, true, false]);
  });

  test("takes what is right from a passing run, where there is no gold", async () => {
    const failed = wrongBooking({ taskId: "yoga" });
    const events = JSON.parse(
      JSON.stringify(failed.events).replace(/(booking_id\\?":\\?")B-2002(\\?"(?:}|,\\"status))/g, "$1B-1001$2"),
    );
    const cases = makeCases([failed, { ...failed, id: "good", events, grade: { ...failed.grade, passed: true } }]);
    expect(cases.map(({ must }) => must)).toEqual([[{ call: RIGHT.name, arguments: RIGHT.arguments }]]);
  });

  test("holds no key", () => {
    const key = `sk-proj-${"a1B2".repeat(10)}`;
    expect(
      JSON.stringify(makeCases([wrongBooking(undefined, `Cancel my yoga class. My key is ${key}`)])),
    ).not.toContain(key);
  });

  test.each([
    [null, "no assistant message"],
    [{ role: "user", content: "Hello" }, "no assistant message"],
    [{ role: "assistant" }, "neither text nor a call"],
    [{ tool_calls: [{ function: { name: "cancel_booking", arguments: "{oops" } }] }, "no JSON object"],
    [{ tool_calls: [{}] }, "names no tool"],
  ])("fails on the answer %j", async (answer, reason) => {
    expect(await verdictOf(() => answer)).toMatchObject({ passed: false, reason: expect.stringContaining(reason) });
  });
});

describe("agents", () => {
  const folderOf = (openings) =>
    scratch(
      Object.fromEntries(
        openings.map((opening, at) => [
          `${at}.case.json`,
          JSON.stringify({ ...makeCases([wrongBooking(undefined, opening)])[0], name: `${at}` }),
        ]),
      ),
    );

  test("a command that hangs, dies or prints nonsense fails that case alone, and is otherwise started once", async () => {
    const home = scratch({
      "agent.mjs": `
        import { appendFileSync } from "node:fs";
        import { createInterface } from "node:readline";
        appendFileSync(process.argv[2], "x");
        for await (const line of createInterface({ input: process.stdin })) {
          const wish = JSON.parse(line).messages[0].content;
          if (wish === "die") process.exit(3);
          if (wish === "babble") console.log("thinking...");
          if (wish !== "hang") console.log(${JSON.stringify(JSON.stringify(calling(RIGHT.name, RIGHT.arguments)))});
        }`,
    });
    const command = `node ${join(home, "agent.mjs")} ${join(home, "starts")}`;
    const folder = folderOf(["work", "work", "die", "work", "babble", "work", "hang", "work"]);
    const { results } = await run(folder, "--agent-command", command, "--timeout", "2");
    expect(results.map(({ passed }) => passed)).toEqual([true, true, false, true, false, true, false, true]);
    expect([2, 4, 6].map((at) => results[at].reason)).toEqual(
      ["exit code 3", "not JSON: thinking...", "timed out after 2 s"].map((part) => expect.stringContaining(part)),
    );
    expect(readFileSync(join(home, "starts"), "utf8")).toBe("xxxx");
  });

  test("a command that can't be started is bad usage", async () => {
    const { exitCode, stderr } = await traceAgent([
      "cases",
      "run",
      folderOf(["work"]),
      "--agent-command",
      "no-such-agent",
    ]);
    expect(exitCode).toBe(2);
    expect(stderr).toContain("Check --agent-command");
  });

  test("a model is sent the prompt and the tools, once for each trial", async () => {
    const raw = JSON.stringify({ choices: [{ message: calling(RIGHT.name, RIGHT.arguments) }] });
    const server = await modelServer([{ raw }]);
    const prompt = join(scratch({ "prompt.md": "Be exact." }), "prompt.md");
    const { summary } = await run(folderOf(["work"]), ...server.flags, "--prompt", prompt, "--trials", "3");
    expect(summary).toMatchObject({ passed: 1, trials: 3 });
    expect(server.requests).toHaveLength(3);
    const { messages, tools } = server.requests[0].body;
    expect(messages[0]).toEqual({ role: "system", content: "Be exact." });
    expect(tools).toHaveLength(2);
  });
});

describeWithData("on the public runs", () => {
  test.each(["retail/gpt-5.json", "airline", "telecom"])("%s: the recording decides as it did", async (name) => {
    const path = dataPath(`tau2/${name}`);
    const file = name.endsWith(".json") ? path : join(path, readdirSync(path)[0]);
    const failures = await made(file);
    expect((await run(failures, "--agent-command", replaying(file))).summary.passed).toBe(0);
    expect((await run(await made(file, "--passed"), "--agent-command", replaying(file))).summary.failed).toBe(0);
    expect(readCases(failures)).toEqual(
      JSON.parse(JSON.stringify(makeCases(readTraces(file)))).sort((a, b) => (a.name < b.name ? -1 : 1)),
    );
  });
});
