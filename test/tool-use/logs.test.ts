import { expect, test } from "vitest";
import { evaluate } from "../../src/index.js";
import { scratch, traceAgent } from "../support/cli.js";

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
