// How often `ask` gives a right answer that fits a screen: npx tsx bench/ask.ts [FILE] [--misses]
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ask } from "../src/decide/ask/ask.js";
import { readJsonLines } from "../src/formats/input/text.js";
import { askText } from "../src/render/decide/ask.js";
import { groupBy } from "../src/support/collections.js";
import { root } from "./support/data.js";

interface Request {
  input: string;
  kind: string;
  /** Strings that a right answer holds. */
  expect: string[];
}

/** The requests are about this project as it was at this commit. */
const COMMIT = "7d6cf28";
const MOST_LINES = 60;

const [file = join(root, "datasets/ask/held-out.jsonl")] = process.argv.slice(2).filter((word) => word !== "--misses");
const workspace = mkdtempSync(join(tmpdir(), "ask-bench-"));
execFileSync("git", ["clone", "-q", "--no-checkout", root, workspace]);
execFileSync("git", ["-C", workspace, "checkout", "-q", "-B", "main", COMMIT]);
const outcomes = [];
for (const { value } of readJsonLines(file)) {
  const { input, kind, expect } = value as unknown as Request;
  // A check that was wrongly chosen must not really run.
  const commands = { test: ["true"], lint: ["true"], build: ["true"], typecheck: ["true"] };
  const result = await ask(input, { workspace, policy: { commands } });
  const text = askText(result);
  const lines = text.split("\n").length;
  const lacks = expect.filter((part) => !result.answer.includes(part));
  const acts =
    result.decision_requires_node_runtime ||
    result.decision_suggested_tools.some((tool) => /test_runner|write_file/.test(tool));
  const isRight = lacks.length === 0 && lines <= MOST_LINES;
  outcomes.push({ kind, isRight, acts, lines });
  if (process.argv.includes("--misses") && (!isRight || acts))
    console.log(
      `${input}\n  lacks ${lacks.join(" | ")}; ${lines} lines\n${text
        .split("\n")
        .filter((line, at) => line && at !== 1)
        .slice(0, 5)
        .join("\n")
        .replace(/^(.{0,130}).*/gm, "    $1")}`,
    );
}
rmSync(workspace, { recursive: true });
for (const [kind, own] of [...groupBy(outcomes, (outcome) => outcome.kind), ["all", outcomes] as const])
  console.log(`${kind}: ${own.filter(({ isRight }) => isRight).length} of ${own.length}`);
console.log(`routed to running or writing: ${outcomes.filter(({ acts }) => acts).length}`);
console.log(`median length: ${outcomes.map(({ lines }) => lines).sort((a, b) => a - b)[outcomes.length >> 1]} lines`);
