import { describe, expect, it } from "vitest";
import { registerFormat } from "../../src/index.js";
import { callsOf, jsonLines, noticesOf, read, readAll, saidBy } from "./samples.js";

describe("Claude Code", () => {
  let next = 0;
  const line = (type, message, fields = {}) => ({
    type,
    message,
    uuid: `u${next++}`,
    sessionId: "s",
    cwd: "/w",
    ...fields,
  });
  const use = (id, name, input, fields) =>
    line("assistant", { id: `m${next}`, content: [{ type: "tool_use", id, name, input }] }, fields);
  const result = (id, content, is_error, fields) =>
    line("user", { content: [{ type: "tool_result", tool_use_id: id, content, is_error }] }, fields);
  const reply = (text, output_tokens) =>
    line("assistant", {
      id: "m",
      content: [{ type: "text", text }],
      usage: { input_tokens: 1, cache_read_input_tokens: 9, output_tokens },
    });

  it("maps its tools, with paths, diffs and exit codes", () => {
    const calls = callsOf(
      read([
        use("1", "Edit", { file_path: "/w/a.js", old_string: "keep\nold", new_string: "keep\nnew" }),
        result("1", "<tool_use_error>String not found</tool_use_error>", true),
        use("2", "Bash", { command: "npm test" }),
        result("2", "Exit code 1\n1 failing", true),
        use("3", "Bash", { command: "rm -r x" }),
        result("3", "This command requires approval", true),
        use("4", "Write", { file_path: "/w/b.js", content: "b" }),
        result("4", "ok", false, { toolUseResult: { structuredPatch: [{ lines: ["-a", "+b"] }] } }),
        use("5", "Grep", { pattern: "x", path: "/w/src" }),
        use("6", "mcp__db__read", { path: "x" }),
      ]),
    );
    expect(calls).toMatchObject([
      { action: { changes: [{ path: "a.js", diff: "@@\n keep\n-old\n+new" }] }, result: { isError: true } },
      { result: { text: "1 failing", exitCode: 1, isError: false } },
      { result: { isError: true } },
      { action: { changes: [{ path: "b.js", kind: "update", diff: "@@\n-a\n+b" }] } },
      { action: { type: "search", query: "x", paths: ["src"] } },
      { action: undefined },
    ]);
  });

  it("counts a message's last usage, a repeated record once, and keeps side chains apart", () => {
    const last = reply("Done.", 50);
    const trace = read([
      { type: "queue-operation", sessionId: "s" },
      line("user", { content: "<command-name>/clear</command-name>" }),
      line("user", { content: "Fix it." }),
      reply("Looking.", 1),
      last,
      last,
      use("1", "Read", { file_path: "/w/a" }, { isSidechain: true, agentId: "helper" }),
      { type: "ai-title" },
      { type: "hologram" },
    ]);
    expect(trace).toMatchObject({ format: "claude-session", task: "Fix it.", ending: { status: "completed" } });
    expect(trace.usage).toMatchObject({ inputTokens: 10, cachedInputTokens: 9, outputTokens: 50 });
    expect(saidBy(trace, "assistant")).toEqual(["Looking.", "Done."]);
    expect([callsOf(trace)[0].subagent, trace.unknownRecords]).toEqual(["helper", { hologram: 1 }]);
  });

  it("pairs a result written before its call, and answers the later of two calls with one id", () => {
    const bash = (id, command) => use(id, "Bash", { command });
    const calls = callsOf(
      read([result("1", "early"), bash("1", "a"), bash("2", "dropped"), bash("2", "b"), result("2", "late")]),
    );
    expect(calls.map((call) => call.result?.text)).toEqual(["early", undefined, "late"]);
  });

  it("reads a stream that a terminal wrapped and mixed with its own noise", () => {
    const text = "The build works now, and the notes say how to run it. ".repeat(9);
    const records = [
      { type: "system", subtype: "init", session_id: "s", tools: Array(30).fill("Bash") },
      { type: "assistant", session_id: "s", message: { content: [{ type: "text", text }] } },
      { type: "result", subtype: "error_max_turns", session_id: "s", total_cost_usd: 0.5 },
    ];
    const screen = jsonLines(records)
      .match(/.{1,80}/g)
      .map((row) => row.trimEnd());
    const trace = read(["$ claude -p", ...screen, "$ "].join("\n"));
    expect(trace).toMatchObject({ format: "claude-stream", ending: { status: "limit" }, usage: { costUsd: 0.5 } });
    expect(saidBy(trace, "assistant")).toEqual([text]);
  });
});

describe("mini-swe-agent", () => {
  it("reads fenced commands from a bare list, but none from a reply with two", () => {
    const trace = read(
      JSON.stringify([
        { role: "user", content: "Please solve this issue: Fix x.\nYou can execute bash commands." },
        { role: "assistant", content: "```bash\na\n```\n```bash\nb\n```" },
        { role: "user", content: "Please always provide EXACTLY ONE action" },
        { role: "assistant", content: "THOUGHT: Test.\n```bash\npytest\n```" },
        { role: "user", content: "<returncode>1</returncode>\n<output>\n1 failed</output>" },
      ]),
    );
    expect(trace).toMatchObject({ format: "mini-swe-agent", task: "Fix x.", ending: { status: "interrupted" } });
    expect(callsOf(trace)).toMatchObject([
      { action: { command: "pytest" }, result: { text: "1 failed", exitCode: 1 } },
    ]);
  });

  it.each([
    ["Submitted", "completed"],
    ["LimitsExceeded", "limit"],
    ["RuntimeError", "error"],
  ])("reads tool calls and the exit %s", (exit_status, status) => {
    const submission = "diff --git a/x b/x\n";
    const trace = read({
      trajectory_format: "mini-swe-agent-1.1",
      messages: [
        { role: "assistant", tool_calls: [{ id: "1", function: { name: "bash", arguments: '{"command":"ls"}' } }] },
        { role: "tool", tool_call_id: "1", content: "cut", extra: { raw_output: "whole", returncode: 0 } },
        { role: "exit", content: "", extra: { exit_status, submission } },
      ],
    });
    expect(trace).toMatchObject({ ending: { status }, finalDiff: submission });
    expect(callsOf(trace)[0].result).toMatchObject({ text: "whole", exitCode: 0 });
  });
});

describe("SWE-agent", () => {
  const steps = [
    ["open a.py", "[File: a.py (2 lines total)]\n1:x = 1\n2:assert x\n"],
    ["edit 2:2\npass\nend_of_edit", "Your proposed edit has introduced new syntax error(s)."],
    ["str_replace_editor str_replace b.py --old_str 'a '\"'\"'b' --new_str c", "The file b.py has been edited."],
    ["pytest -q", "1 passed"],
  ];
  const history = steps.flatMap(([action, content]) => [
    { role: "assistant", action, agent: "main" },
    { role: "user", content },
  ]);

  it.each([[{ trajectory: steps.map(([action, observation]) => ({ action, observation })) }], [{ history }]])(
    "follows the file viewer (%#)",
    (document) => {
      const trace = read({ ...document, info: { exit_status: "submitted (exit_cost)" } });
      expect(trace).toMatchObject({ format: "swe-agent", ending: { status: "limit" } });
      expect(callsOf(trace)).toMatchObject([
        { action: { type: "read", paths: ["a.py"] } },
        { action: { changes: [{ path: "a.py", diff: "@@\n-assert x\n+pass" }] }, result: { isError: true } },
        { action: { changes: [{ path: "b.py", diff: "@@\n-a 'b\n+c" }] }, result: { isError: false } },
        { action: { type: "shell", command: "pytest -q" } },
      ]);
    },
  );
});

describe("OpenHands", () => {
  it("reads the SDK's events from a page", () => {
    const trace = read({
      items: [
        { kind: "ActionEvent", id: "a", tool_name: "terminal", action: { command: "make" } },
        {
          kind: "ObservationEvent",
          action_id: "a",
          observation: { content: [{ text: "no" }], exit_code: 2, is_error: true },
        },
        {
          kind: "ActionEvent",
          id: "b",
          tool_call_id: "c",
          tool_name: "file_editor",
          action: { command: "view", path: "x" },
        },
        { kind: "AgentErrorEvent", tool_call_id: "c", error: "bad" },
        { kind: "ActionEvent", id: "d", tool_name: "finish", action: { message: "Done." } },
      ],
    });
    expect(trace).toMatchObject({ format: "openhands", ending: { status: "completed" } });
    expect(callsOf(trace).map(({ result }) => [result?.exitCode, result?.isError])).toEqual([
      [2, false],
      [undefined, true],
      [undefined, undefined],
    ]);
  });

  it("reads each run of an evaluation's output, with its patch and verdict", () => {
    const history = [
      { id: 0, source: "user", action: "message", args: { content: "Fix x." } },
      {
        id: 1,
        source: "agent",
        action: "edit",
        args: { path: "a", command: "str_replace", old_str: "1", new_str: "2" },
      },
      { id: 2, source: "agent", observation: "edit", cause: 1, content: "ERROR:\nNo replacement was performed" },
      { id: 3, source: "agent", action: "run", args: { command: "pytest" } },
      { id: 4, source: "agent", observation: "run", cause: 3, content: "", extras: { metadata: { exit_code: 1 } } },
    ];
    const error = "RuntimeError: Agent reached maximum iteration in headless mode";
    const traces = readAll(
      ["a", "b"].map((instance_id) => ({ instance_id, history, error, report: { resolved: false } })),
    );
    expect(traces).toMatchObject(
      ["a", "b"].map((id) => ({ id, task: "Fix x.", grade: { passed: false }, ending: { status: "limit" } })),
    );
    expect(callsOf(traces[0])).toMatchObject([{ result: { isError: true } }, { result: { exitCode: 1 } }]);
  });
});

describe("Gemini CLI", () => {
  it("takes the last version of a message that is written again", () => {
    const shell = (id, output) => ({
      id,
      name: "run_shell_command",
      args: { command: id },
      status: "success",
      result: [{ functionResponse: { response: { output } } }],
    });
    const reply = { id: "2", type: "gemini", content: "", tokens: { input: 10, output: 2, thoughts: 3 } };
    const trace = read([
      { sessionId: "s", projectHash: "p" },
      { id: "1", type: "user", content: [{ text: "Test." }] },
      reply,
      { $set: { lastUpdated: "now" } },
      { ...reply, toolCalls: [shell("a", "Output: ok"), shell("b", "Output: no\nExit Code: 2")] },
      { $rewindTo: "2" },
    ]);
    expect(trace).toMatchObject({ format: "gemini-cli", task: "Test.", usage: { inputTokens: 10, outputTokens: 5 } });
    expect(callsOf(trace).map(({ result }) => result.exitCode)).toEqual([0, 2]);
    expect(noticesOf(trace)).toEqual(["turns-undone"]);
  });

  it("reads stream-json, joining a message's pieces", () => {
    const trace = read([
      { type: "init", session_id: "s", model: "g" },
      { type: "tool_use", tool_id: "1", tool_name: "write_file", parameters: { file_path: "a", content: "x" } },
      { type: "tool_result", tool_id: "1", status: "error", error: { message: "denied" } },
      ...["Could ", "not."].map((content) => ({ type: "message", role: "assistant", content, delta: true })),
      { type: "result", status: "success", stats: { input_tokens: 5, output_tokens: 1 } },
    ]);
    expect(trace).toMatchObject({
      format: "gemini-stream",
      ending: { status: "completed" },
      usage: { inputTokens: 5 },
    });
    expect([saidBy(trace, "assistant"), callsOf(trace)[0].result.isError]).toEqual([["Could not."], true]);
  });
});

describe("ATIF", () => {
  const trajectory = (name, steps, fields = {}) => ({
    schema_version: "ATIF-v1.7",
    session_id: "s",
    agent: { name },
    steps,
    ...fields,
  });
  const request = (tool_call_id, function_name, args) => ({ tool_call_id, function_name, arguments: args });

  it("shares one terminal screen among the commands that were typed", () => {
    const tool_calls = ["cd app\n", "pytest\n"].map((keystrokes, id) =>
      request(`${id}`, "bash_command", { keystrokes }),
    );
    const observation = { results: [{ content: "$ cd app\n$ pytest\npytest 8: 1 failed\n" }] };
    const calls = callsOf(read(trajectory("terminus-2", [{ source: "agent", tool_calls, observation }])));
    expect(calls.map(({ result }) => result.text)).toEqual(["$ cd app\n", "$ pytest\npytest 8: 1 failed\n"]);
  });

  it("puts a call that Harbor listed last back in its place", () => {
    const steps = [
      { source: "agent", timestamp: "2026-01-01T00:00:09Z", message: "Done." },
      {
        source: "agent",
        timestamp: "2026-01-01T00:00:01Z",
        message: "Executed Bash 1",
        tool_calls: [request("1", "Bash", { command: "ls" })],
      },
    ];
    const trace = read(trajectory("claude-code", steps));
    expect([trace.events.map(({ type }) => type), trace.ending.status]).toEqual([["call", "message"], "completed"]);
  });

  it("reads Codex's output headers, and embedded subagents", () => {
    const results = [{ source_call_id: "1", content: "Exit code: 4\nWall time: 0 seconds\nOutput:\nno" }];
    const step = {
      source: "agent",
      tool_calls: [request("1", "shell_command", { command: "x" })],
      observation: { results },
    };
    const child = trajectory("codex", [step], { trajectory_id: "child" });
    expect(callsOf(read(trajectory("codex", [step], { subagent_trajectories: [child] })))).toMatchObject([
      { subagent: undefined, result: { text: "no", exitCode: 4 } },
      { subagent: "child" },
    ]);
  });
});

it("lists the known formats for a file in none of them", () => {
  expect(() => read({ hello: "world" })).toThrow(/known formats are .*codex-rollout.*otel/);
});

it("reads a registered format, until it is removed", () => {
  const ending = { status: "completed" };
  const remove = registerFormat({
    name: "my-agent",
    recognises: ([first]) => first?.logger === "my-agent",
    read: ({ path, head }) => [
      { id: head[0].run, format: "my-agent", sourcePath: path, events: [], ending, warnings: [] },
    ],
  });
  expect(read({ logger: "my-agent", run: "r1" })).toMatchObject({ id: "r1", format: "my-agent" });
  remove();
  expect(() => read({ logger: "my-agent", run: "r1" })).toThrow(/known formats are/);
});
