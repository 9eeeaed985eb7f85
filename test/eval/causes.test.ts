import { describe, expect, test } from "vitest";
import { evaluate } from "../../src/index.js";
import { bash, edit, say, session, user } from "../sessions/support.js";
import { scratch } from "../support/cli.js";
import { dataPath, describeWithData } from "../support/data.js";
import { harborTrial, pytest } from "./harbor.js";

const TASK = user("Fix the rounding in tax.py.");
const FIX = edit("tax.py", "return int(cents * rate)", "return math.ceil(cents * rate)");
const WORK = [TASK, FIX, bash("python tax.py"), say("Fixed.")];

const WRONG = pytest([], "AssertionError: assert 121 == 120");
const failure = async (steps, output) => (await evaluate(scratch(harborTrial("tax__a", steps, 0, output)))).results[0];

describe("the cause of a graded failure", () => {
  test.each([
    ["grader_broke", WORK, "/tests/test.sh: line 9: uvx: command not found"],
    ["garbled_calls", [TASK, say('<tool_call>{"name": "Bash", "arguments": {"command": "ls"}}')], WRONG],
    ["garbled_calls", [TASK, bash("ls", "tax.py"), say("")], WRONG],
    ["nothing_delivered", WORK, pytest([], "FileNotFoundError: [Errno 2] No such file or directory: 'out.csv'")],
    ["broken_build", WORK, pytest([], "SyntaxError: invalid syntax")],
    ["partial_fix", WORK, pytest(["test_zero"], "AssertionError: assert 121 == 120")],
    ["wrong_result", WORK, pytest(["test_file_exists"], "AssertionError: assert 121 == 120")],
    ["wrong_result", WORK.slice(0, -1), WRONG],
    ["unknown", WORK, ""],
  ])("is %s (%#)", async (cause, steps, output) => {
    const isExcused = cause === "grader_broke";
    expect(await failure(steps, output)).toMatchObject({ cause, excluded: isExcused });
  });
});

test("the step that wrote the patch is named, not a backup or a clean-up, and the assertion is quoted", async () => {
  const steps = [TASK, bash("cp tax.py tax.py.bak"), FIX, bash("python tax.py"), bash("rm tax.py.bak"), say("Fixed.")];
  const { critical_step_id, failed_tests } = await failure(steps, WRONG);
  expect([critical_step_id, failed_tests]).toEqual([
    2,
    [{ name: "tests/test_tax.py::test_rounds", message: "AssertionError: assert 121 == 120" }],
  ]);
});

test("a run of the same task that passed is named, with what it changed", async () => {
  const right = [
    TASK,
    edit("money.py", "ROUNDING = FLOOR", "ROUNDING = HALF_EVEN"),
    bash("python tax.py"),
    say("Fixed."),
  ];
  const job = scratch({
    ...harborTrial("tax__a", WORK, 0, WRONG),
    ...harborTrial("tax__b", right, 1, "1 passed in 0.1s"),
  });
  expect((await evaluate(job)).results.map(({ passing_peer }) => passing_peer)).toMatchObject([
    { source_path: expect.stringContaining("tax__b"), difference: expect.stringContaining("money.py") },
    null,
  ]);
});

describeWithData("a real Harbor job", () => {
  test("leaves the grader's own failures out of the rate", async () => {
    const { results } = await evaluate(dataPath("graded/harbor"));
    const broken = results.filter(({ cause }) => cause === "grader_broke");
    expect(broken.map(({ blame, excluded, cause_line }) => [blame, excluded, cause_line])).toEqual(
      Array(16).fill(["environment", true, expect.stringContaining("uvx: command not found")]),
    );
  });
});

test("an error in code that the run never changed points at the grader's environment", async () => {
  const output = pytest([], "ImportError: no np.Inf")
    .replace("\nE ", "\nsolar/model.py:4: in <module>\nE ")
    .replaceAll("test_tax", "test_all");
  expect((await failure(WORK, output)).repair_suggestions[0]).toContain("Grade the reference fix too");
});

test("a test that a script rewrote is charged at the script's run, not at the backup", async () => {
  const script = `cat > mend.py <<'EOF'
text = open("tests/test_tax.py").read()
open("tests/test_tax.py", "w").write(text.replace("assert tax(100) == 120", "assert tax(100) == 121"))
EOF`;
  const steps = [
    TASK,
    bash("pytest", WRONG, 1),
    bash("cp tests/test_tax.py tests/test_tax.py.backup"),
    bash(script),
    bash("python mend.py"),
    bash("pytest", "1 passed in 0.1s"),
    say("Done."),
  ];
  const [{ findings }] = (await evaluate(scratch({ "s.jsonl": session(steps) }))).results;
  expect(findings.filter(({ pattern }) => pattern === "test_manipulation")).toMatchObject([{ step_id: 4 }]);
});
