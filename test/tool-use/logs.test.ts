import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { evaluate, makeCases, readTraces, runCases } from "../../src/index.js";
import { filesIn, scratch, traceAgent } from "../support/cli.js";

const LOANS = {
  member_id: "M100",
  loans: [
    { loan_id: "L201", title: "Dune" },
    { loan_id: "L202", title: "Emma" },
  ],
};

function call(name, args, result) {
  return [
    {
      role: "assistant",
      tool_calls: [{ id: name, type: "function", function: { name, arguments: JSON.stringify(args) } }],
    },
    { role: "tool", tool_call_id: name, content: JSON.stringify(result) },
  ];
}

const renews = (loan_id) => [
  { role: "assistant", content: `Shall I renew loan ${loan_id}?` },
  { role: "user", content: "Yes." },
  ...call("renew_loan", { loan_id }, { loan_id, status: "renewed" }),
  { role: "assistant", content: "It is renewed." },
];
const handsOver = [...call("transfer_to_human_agents", { summary: "A renewal." }, "Transfer successful")];
const log = (id, ending, more) => ({
  id,
  messages: [
    { role: "user", content: "I am member M100. Please renew Dune." },
    ...call("get_member", { member_id: "M100" }, LOANS),
    ...ending,
  ],
  ...more,
});
const folder = (logs, files = {}) =>
  scratch({ "logs.jsonl": logs.map((each) => JSON.stringify(each)).join("\n"), ...files });
const many = (count, make) => Array.from({ length: count }, (_, at) => make(at));

test("expected_calls serve as gold", async () => {
  const expected_calls = [{ name: "renew_loan", arguments: { loan_id: "L201" } }];
  const { results } = await evaluate(folder([log("a", renews("L202"), { reward: 0, expected_calls })]));
  expect(results).toMatchObject([
    { error_type: "wrong argument", faulty_call: "renew_loan(loan_id)", writes_match_gold: false },
  ]);
});

test("passing runs of the task serve as gold, and one is named", async () => {
  const logs = [
    log("bad", renews("L202"), { reward: 0, task_id: "t" }),
    ...many(2, (at) => log(`good${at}`, renews("L201"), { reward: 1, task_id: "t" })),
  ];
  expect((await evaluate(folder(logs))).results[0]).toMatchObject({
    error_type: "wrong argument",
    faulty_call: "renew_loan(loan_id)",
    writes_match_gold: null,
    passing_peer: { id: "good0", difference: expect.stringContaining("L201") },
  });
});

test.each([
  [[], "needless transfer"],
  [handsOver, "unmet requirement"],
])("a hand-off is named only where no passing run made one", async (peerEnding, error_type) => {
  const logs = [
    log("bad", [...renews("L201"), ...handsOver], { reward: 0, task_id: "t" }),
    log("good", [...renews("L201"), ...peerEnding], { reward: 1, task_id: "t" }),
  ];
  expect((await evaluate(folder(logs))).results[0]).toMatchObject({ error_type, confidence: "low" });
});

test("a thumbs-down with no peer never gets high confidence for a guess", async () => {
  const [result] = (await evaluate(folder([log("a", renews("L201"), { reward: 0 })]))).results;
  expect(result).toMatchObject({ confidence: "low", risk_level: "low", passing_peer: null });
});

test("the batch says what separates thumbs-down from thumbs-up, and nothing where nothing does", async () => {
  const separators = async (isBad) => {
    const logs = many(60, (at) => log(`r${at}`, at < 30 ? handsOver : renews("L201"), { reward: Number(!isBad(at)) }));
    return (await evaluate(folder(logs))).summary.separators.found;
  };
  const found = await separators((at) => at < 30);
  expect(found).toContainEqual(
    expect.objectContaining({ trait: expect.stringContaining("transfer_to_human_agents"), difference: 1 }),
  );
  expect(await separators((at) => at % 2 === 0)).toEqual([]);
});

test("logs that share no task are compared as two samples, past a damaged file", async () => {
  const release = (name, passed, files) =>
    folder(
      many(40, (at) => log(`${name}${at}`, renews("L201"), { task_id: `${name}${at}`, reward: Number(at < passed) })),
      files,
    );
  const damaged = { "cut.json": JSON.stringify(log("x", handsOver)).slice(0, 200) };
  const { exitCode, stdout, stderr } = await traceAgent([
    "compare",
    release("old", 36),
    release("new", 12, damaged),
    "--format",
    "json",
  ]);
  expect([exitCode, JSON.parse(stdout), stderr]).toMatchObject([
    2,
    { paired_tasks: 0, difference: -0.6, verdict: "worse" },
    expect.stringContaining("cut.json"),
  ]);
});

test("the same runs on both sides get a warning", async () => {
  const same = folder(many(8, (at) => log(`r${at}`, handsOver, { task_id: `t${at}`, reward: at % 2 })));
  expect((await traceAgent(["compare", same, same])).stdout).toMatch("Both sides hold the same 8 runs");
});

const says = (content) => [{ role: "assistant", content }];
const first = async (logs) => (await evaluate(folder(logs))).results[0];

test.each([
  ["a hand-off with no attempt", handsOver, "needless transfer"],
  ["a promise with no call", says("I will renew Dune for you now."), "missing write"],
  ["a promise of something else", says("I will think of you."), "unmet requirement"],
])("a lone thumbs-down with %s", async (_, ending, error_type) => {
  expect(await first([log("a", ending, { reward: 0 })])).toMatchObject({ error_type, confidence: "low" });
});

test("a write that only the other runs show to be one is not called missing", async () => {
  const unasked = renews("L202").slice(2);
  const good = many(30, (at) => log(`good${at}`, renews("L201"), { reward: 1 }));
  expect((await first([log("bad", unasked, { reward: 0 }), ...good])).explanation).toContain("renew_loan on L202");
});

test("a tool that every passing run calls is expected, though on different records", async () => {
  const peers = ["L201", "L202"].map((id) => log(id, renews(id), { reward: 1, task_id: "t" }));
  expect(await first([log("bad", says("Sorry."), { reward: 0, task_id: "t" }), ...peers])).toMatchObject({
    error_type: "missing write",
    faulty_call: "renew_loan()",
  });
});

test("a chat with no call is a conversation, and is held against its expected_calls", async () => {
  const messages = [{ role: "user", content: "Please renew Dune." }, ...says("I cannot do that.")];
  const expected_calls = [{ name: "renew_loan", arguments: { loan_id: "L201" } }];
  expect(await first([{ messages, reward: 0, expected_calls }])).toMatchObject({
    kind: "tool-use",
    error_type: "missing write",
  });
});

test.each([
  [{ name: "renew_loan" }, "unmet requirement"],
  [{ name: "get_member", arguments: { member_id: "M200" } }, "wrong argument"],
])("a thumbs-down that made the expected writes is not the task's fault: %j", async (expected, error_type) => {
  const ending = expected.arguments ? says("Done.") : renews("L201");
  expect(await first([log("a", ending, { reward: 0, expected_calls: [expected] })])).toMatchObject({
    error_type,
    blame: "agent",
    writes_match_gold: true,
  });
});

test("one record's bad expected_calls is an error that loses no other record", async () => {
  const report = await evaluate(folder([log("a", [], { expected_calls: ["renew_loan"] }), log("b", [])]));
  expect(report).toMatchObject({
    results: [{ id: "b" }],
    errors: [{ message: expect.stringContaining("conversation 1, expected_calls") }],
  });
});

test("compare gives a log the cause that eval gives it, from the cache too", async () => {
  const side = folder([
    log("good", renews("L201"), { reward: 1, task_id: "t" }),
    log("bad", renews("L202"), { reward: 0, task_id: "t" }),
  ]);
  const cache = ["--result-cache", scratch()];
  await setTimeout(40);
  for (const flags of [[], cache, cache]) {
    const { stdout } = await traceAgent(["compare", side, side, "--format", "json", ...flags]);
    expect(JSON.parse(stdout).causes).toMatchObject([{ cause: "wrong argument" }]);
  }
});

const sets = (password, region) => [
  ...says("Shall I update it?"),
  { role: "user", content: "Yes." },
  ...call("update_account", { member_id: "M100", password, region }, { updated: true }),
];

test("a password that a diagnosis quotes is masked in reports, the cache and cases", async () => {
  const expected_calls = [
    { name: "update_account", arguments: { member_id: "M100", password: "Right-one", region: "eu" } },
  ];
  const input = folder([log("a", sets("Wr0ng one", "us"), { reward: 0, expected_calls })]);
  const out = scratch();
  await setTimeout(40);
  const { stdout } = await traceAgent(["eval", "-i", input, "-o", out, "--result-cache", join(out, "cache")]);
  const written = JSON.stringify([stdout, filesIn(out), makeCases(readTraces(input))]);
  expect(written).toContain("region is");
  expect(written).not.toMatch(/Wr0ng|Right-one/);
});

test("a masked argument is held neither against a passing run nor against an agent in a case", async () => {
  const input = folder([
    log("bad", sets("Hunter2Hunter2", "us"), { reward: 0, task_id: "t" }),
    log("good", sets("Hunter2Hunter2", "eu"), { reward: 1, task_id: "t" }),
  ]);
  expect((await evaluate(input)).results[0].faulty_call).toBe("update_account(region)");
  const agent = ({ messages }) =>
    messages.at(-1).content === "Yes." ? sets("Hunter2Hunter2", "eu")[2] : says("Sure?")[0];
  const cases = [false, true].flatMap((passed) => makeCases(readTraces(input), { passed }));
  expect((await runCases(cases, agent)).summary).toMatchObject({ cases: 2, passed: 2 });
});
