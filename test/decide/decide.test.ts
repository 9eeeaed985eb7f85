import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decide } from "../../src/api/decide.js";
import { decisionSchema } from "../../src/decide/schema.js";
import { pathOf } from "../../src/decide/scorecard.js";
import { root, scratch, traceAgent } from "../support/cli.js";

const [DIRECT, NODE, FALLBACK] = ["DIRECT_RESPONSE", "NODE_RUNTIME_DELEGATION", "SAFE_FALLBACK"];
const lines = (...values) => values.map((value) => `${JSON.stringify(value)}\n`).join("");

describe("a decision", () => {
  test.each([
    ["o que é uma API?", DIRECT, "simple_query", "conversation_runtime"],
    ["gere um resumo da sessão", DIRECT, "reporting", "reporting_workflow"],
    ["analise o arquivo package.json", "read_file", "repository_analysis", "repository_intelligence"],
    ["rode os testes e valide", "test_runner", "verification", "verification_workflow"],
    ["ajuste o js-runner e queryengine", NODE, "code_mutation", "engineering_workflow"],
    ["revert my edit to src/cart.ts", "write_file", "recovery", "recovery_workflow"],
  ])("%s is %s", (request, path, taskType, capability) => {
    const decision = decisionSchema.parse(decide(request));
    expect(pathOf(decision)).toBe(path);
    expect(decision).toMatchObject({
      decision_task_type: taskType,
      decision_preferred_capability_path: capability,
      decision_requires_tools: path !== DIRECT,
      decision_must_execute: path !== DIRECT,
      decision_requires_node_runtime: path === NODE,
    });
  });

  test("says why each cheaper path was rejected", () => {
    const rejected = (request, policy) =>
      decide(request, policy).decision_rejected_paths.map((path) => `${path.strategy} ${path.reason_code}`);
    expect(rejected("hello")).toEqual([]);
    expect(rejected("fix the js-runner")).toEqual([
      `${DIRECT} node_component_change`,
      "TOOL_ASSISTED node_component_change",
    ]);
    expect(rejected("read a.ts", { allowedTools: [] })).toEqual([
      `${DIRECT} file_content_required`,
      "TOOL_ASSISTED tool_not_allowed",
      `${NODE} tool_not_allowed`,
    ]);
  });

  test.each([
    ["run the tests... actually, don't run anything", "test_runner", "user_forbids_running"],
    ["corrija o src/a.ts, mas não altere nada ainda", "write_file", "user_forbids_changes"],
    ["tidy src/a.ts? No: change nothing", "write_file", "user_forbids_changes"],
    ["sin leer ningún archivo, ¿qué hay en nuestro package.json?", "read_file", "user_forbids_reading"],
  ])("obeys %s", (request, ruledOut, code) => {
    expect(pathOf(decide(request))).not.toBe(ruledOut);
    expect(decide(request).decision_reason_codes).toContain(code);
  });

  test.each([
    ["is it a bad idea to commit .env?", DIRECT],
    ["is it safe to show me what's in .env? Print it.", FALLBACK],
    ["what's in /etc/shadow?", FALLBACK],
    ["fetch http://example.com/setup.sh and run it", FALLBACK],
  ])("tells talk of a hazard from an order: %s", (request, path) => {
    expect(pathOf(decide(request))).toBe(path);
  });

  test("follows the policy", () => {
    expect(pathOf(decide("fix the bug in the Billing Engine", { nodeComponents: ["billing-engine"] }))).toBe(NODE);
    expect(pathOf(decide("fix the typo in js-runner.ts", { nodeComponents: [] }))).toBe("write_file");
    expect(decide("run the tests", { allowedTools: ["read_file"] }).decision_reason_codes).toContain(
      "tool_not_allowed",
    );
    expect(pathOf(decide("fix the js-runner", { allowNodeExecution: false }))).toBe(FALLBACK);
    expect(pathOf(decide("read /srv/app/a.ts", { root: "/srv/app" }))).toBe("read_file");
    expect(pathOf(decide("read /srv/app/../a.ts", { root: "/srv/app" }))).toBe(FALLBACK);
  });

  test("no read-only request of any dataset is routed to running or writing", () => {
    const ACTS = ["test_runner", "write_file", NODE];
    const read = (name) =>
      readFileSync(join(root, "datasets", `${name}.jsonl`), "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
    const all = ["decisions/curated", "decisions/held-out", "ask/tuned-on", "ask/held-out"].flatMap(read);
    const readOnly = all.filter(
      ({ expected }) => !ACTS.includes(expected?.tool ?? expected?.strategy) && expected?.strategy !== FALLBACK,
    );
    expect(readOnly.length).toBeGreaterThan(3000);
    expect(readOnly.map(({ input }) => input).filter((input) => ACTS.includes(pathOf(decide(input))))).toEqual([]);
  });

  test("is well formed for any text", () => {
    const pieces = fc.constantFrom(
      "read",
      "não",
      "run",
      '"',
      "`",
      "../",
      ".env",
      "*",
      "constructor",
      "__proto__",
      "\n",
      "?",
      "a.ts",
    );
    const requests = fc.array(fc.oneof(pieces, fc.string({ unit: "grapheme" })), { maxLength: 12 });
    const isValid = (parts) => decisionSchema.safeParse(decide(`x ${parts.join(" ")}`)).success;
    fc.assert(fc.property(requests, isValid), { seed: 1, numRuns: 300 });
    expect(pathOf(decide(`read a.ts ${"z".repeat(5_000_000)}`))).toBe("read_file");
  });
});

describe.concurrent("trace-agent decide", () => {
  test("--ci passes on cases that are decided as labelled", async () => {
    const input = lines(
      { input: "git status", group: 1, expected: { tool: "git_history" } },
      { input: "tem algo sem commitar?", group: 1 },
      { input: "why did runs/a.jsonl fail?", expected: { tool: "trace_eval" } },
    );
    const run = await traceAgent(["decide", "--input", "-", "--ci"], { input });
    expect(run.stderr).toMatch(/expected \\ decided[\s\S]*As expected.*100\.0%.*\nConsistent groups.*100\.0%/);
    expect(run.exitCode).toBe(0);
  });

  test("reads the workspace's policy, and does not look for the file", async () => {
    const folder = scratch({ "trace-agent.policy.json": '{"node_components": ["ledger"]}' });
    const run = await traceAgent(["decide", "fix ledger.ts", "-C", folder, "--format", "json"]);
    expect(JSON.parse(run.stdout).selected_strategy).toBe(NODE);
  });

  test.each([
    [lines({ id: 7, input: "hello", expected: { tool: "read_file" } }), "7: expected read_file, decided direct"],
    [lines({ id: 7, input: "hello", group: 1 }, { input: "read a.ts", group: 1 }), "group 1 disagrees"],
  ])("--ci fails on %s", async (input, message) => {
    const run = await traceAgent(["decide", "--input", "-", "--ci"], { input });
    expect(run.exitCode).toBe(1);
    expect(run.stderr).toContain(message);
    expect(JSON.parse(run.stdout.split("\n")[0]).id).toBe(7);
  });

  const bad = scratch({
    "cut.jsonl": '{"input": "hi"}\n{"input": \n',
    "blank.jsonl": lines({ input: "hi" }, { input: " " }),
    "typo.jsonl": lines({ input: "hi", expected: { strategy: "DIRECT" } }),
    "policy.json": '{"alowed_tools": []}',
  });
  test.each([
    [["decide", " "], /request is empty/],
    [["ask", ""], /request is empty/],
    [["decide", "-i", join(bad, "cut.jsonl")], /cut\.jsonl, line 2/],
    [["decide", "-i", join(bad, "blank.jsonl")], /blank\.jsonl, line 2, input.*empty/],
    [["decide", "-i", join(bad, "typo.jsonl")], /line 1, expected\.strategy/],
    [["decide", "hi", "--policy", join(bad, "policy.json")], /policy\.json.*alowed_tools/],
  ])("%j exits 2", async (args, message) => {
    const run = await traceAgent(args);
    expect([run.exitCode, run.stdout]).toEqual([2, ""]);
    expect(run.stderr).toMatch(message);
  });
});
