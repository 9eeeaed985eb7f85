import { session } from "../sessions/support.js";

export function harborTrial(name, steps, reward, output) {
  const result = { task_name: "tax", trial_name: name, verifier_result: { rewards: { reward } } };
  return {
    [`${name}/result.json`]: JSON.stringify(result),
    [`${name}/agent/sessions/projects/app/s.jsonl`]: session(steps),
    [`${name}/verifier/reward.txt`]: `${reward}`,
    [`${name}/verifier/test-stdout.txt`]: output,
  };
}

export const pytest = (passed, error) =>
  [
    "=== FAILURES ===\n___ test_rounds ___",
    `E       ${error}`,
    "=== short test summary info ===",
    ...passed.map((name) => `PASSED tests/test_tax.py::${name}`),
    `FAILED tests/test_tax.py::test_rounds - ${error}`,
    `=== 1 failed${passed.length > 0 ? `, ${passed.length} passed` : ""} in 0.1s ===`,
  ].join("\n");
