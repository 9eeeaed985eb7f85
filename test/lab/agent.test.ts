import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { evaluate, predict, readTraces, runLab, traceFromMessages } from "../../src/index.js";
import { convertTraces } from "../../src/lab/convert/convert.js";
import { trainSetOf } from "../../src/lab/dataset.js";
import { isKept, weighCapabilities } from "../../src/lab/recommend/stability.js";
import { reportOnTrain } from "../../src/lab/report/report.js";
import { scratch } from "../support/cli.js";
import { dataPath, describeWithData } from "../support/data.js";
import { entry, lab, SHOP } from "./support.js";

const WEAKER = join(SHOP, "results-weaker.json");
const traces = readTraces(WEAKER);
const { evaluation, dataset, rows } = await runLab(traces);

function rolesAt(all, seed) {
  const train = trainSetOf(convertTraces(all, { seed }));
  return weighCapabilities(reportOnTrain(train), train)
    .filter(isKept)
    .map(({ role }) => role)
    .join();
}
const SEEDS = [1, 2, 3, 4, 5, 6];

describe("the recorded agent", () => {
  test("its failures at each stage are those that eval names", async () => {
    const heldOut = new Set(dataset.conversations.filter(({ split }) => split !== "train").map(({ id }) => id));
    const failed = (await evaluate(WEAKER)).results.filter(({ verified_pass }) => !verified_pass);
    const at = (stage) => failed.filter(({ failure_stage }) => failure_stage === stage);
    for (const { stage, runs } of evaluation.agent.stages) expect(runs).toBe(at(stage).length);
    expect(evaluation.agent_failures.map(({ stage, runs }) => [stage, runs])).toEqual(
      evaluation.agent_failures.map(({ stage }) => [stage, at(stage).filter(({ id }) => heldOut.has(id)).length]),
    );
    // The script's slips are wrong values after a right proposal, which grounding mends.
    const grounding = evaluation.agent_failures.find(({ stage }) => stage === "grounding");
    expect(grounding.would_have_caught).toBeGreaterThan(grounding.runs / 2);
  });

  test("a row that the advice cites is explained with its run's failure", async () => {
    const folder = scratch();
    const [{ rows, error_type }] = JSON.parse(
      (await lab(folder, ["run", "--input", WEAKER, "--format", "json"])).stdout,
    ).agent_advice;
    const { stdout } = await lab(folder, ["explain", "--row-index", String(rows[0])]);
    expect(stdout).toMatch(
      new RegExp(`The agent's run failed\\n  ${error_type} at message \\d+.*made: .*wanted: `, "s"),
    );
  });

  test("advice names a change, its gain and cost, and train rows; dev and test can't move it", async () => {
    const [first] = evaluation.agent_advice;
    expect(first).toMatchObject({
      error_type: "wrong argument",
      node: { role: "grounding" },
      ties_with_previous: false,
    });
    expect(first.evidence).toMatch(/mends \d+ and spoils \d+ of \d+ good runs/);
    expect(first.rows.map((index) => rows[index].split)).toEqual(["train", "train", "train"]);
    expect(evaluation.agent_advice.at(-1).ties_with_previous).toBe(true);

    const train = new Set(dataset.conversations.filter(({ split }) => split === "train").map(({ id }) => id));
    const flipped = traces.map((t) => (train.has(t.id) ? t : { ...t, grade: { ...t.grade, passed: !t.grade.passed } }));
    expect((await runLab(flipped, { limit: 1 })).evaluation.agent_advice).toEqual(evaluation.agent_advice);
  });

  test("the graph makes the right call more often than it copies the agent", () => {
    const { with_agent, with_right_call } = entry(evaluation.proof, evaluation.default_variant, "all").agreement;
    expect(with_right_call).toBeGreaterThan(with_agent);
  });

  test("a value that the agent mostly gets wrong is learned from the runs that got it right", async () => {
    const booking = (number, isRight) => {
      const [from, to] = [`AB-${1000 + number}`, `CD-${2000 + number}`];
      const call = (id) => ({ name: "cancel_booking", arguments: { booking_id: id } });
      const messages = [
        { role: "user", content: `Keep ${from}, and cancel ${to} please.` },
        { role: "assistant", tool_calls: [{ id: "c", ...call(isRight ? to : from) }] },
        { role: "tool", tool_call_id: "c", content: "Cancelled." },
      ];
      return traceFromMessages(messages, { id: `${number}`, passed: isRight, expectedCalls: [call(to)] });
    };
    const { graph } = await runLab(
      Array.from({ length: 30 }, (_, at) => booking(at, at % 3 === 0)),
      { ratio: [1, 0, 0] },
    );
    const next = await predict(graph, booking(99, true).events.slice(0, 1), { grounding: "learned" });
    expect(next.arguments).toEqual({ booking_id: "CD-2099" });
  });

  test("logs without task ids or grades are called conversations, and the terminal says what to supply", async () => {
    const logs = traces.slice(0, 15).map(({ events }) => ({
      messages: events.flatMap((event) =>
        event.type === "call"
          ? [
              { role: "assistant", tool_calls: [event] },
              { role: "tool", content: event.result.text },
            ]
          : { role: event.role, content: event.text },
      ),
    }));
    const cwd = scratch({ "logs.jsonl": logs.map((log) => JSON.stringify(log)).join("\n") });
    const { stdout } = await lab(cwd, ["run", "--input", "logs.jsonl"]);
    expect(stdout).toContain("of 3 conversations that the design never saw");
    expect(stdout).toContain("No run has a grade or gold");
    expect(stdout).not.toMatch(/\d tasks|by task/);
  });
});

describe("the recommendation", () => {
  const keeping = (isKeptCall) =>
    traces.map((trace) => ({
      ...trace,
      events: trace.events.filter((event) => event.type !== "call" || isKeptCall(event)),
    }));

  test.each([
    ["the sample", traces, "perceive,reason,grounding,readiness,plan,act,learn"],
    [
      "no call rejected",
      keeping(({ result, name }) => !result.isError && name !== "get_product_details"),
      "perceive,reason,grounding,readiness,plan,act",
    ],
    ["one lookup alone", keeping(({ name }) => name === "get_user_details"), "reason,grounding,plan,act"],
  ])("%s: its own graph, at every seed", (_, variant, roles) => {
    expect(SEEDS.map((seed) => rolesAt(variant, seed))).toEqual(SEEDS.map(() => roles));
  });
});

describeWithData("on the public runs", () => {
  test.each(["retail/gpt-5.json", "airline/gpt-5.4-ironshell.json"])(
    "%s gives the same nodes at every seed",
    (name) => {
      const runs = readTraces(dataPath(`tau2/${name}`));
      expect(new Set(SEEDS.map((seed) => rolesAt(runs, seed))).size).toBe(1);
    },
  );
});
