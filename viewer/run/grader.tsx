import type { VNode } from "preact";
import { CAUSE_NAMES, failedTestLines } from "../../src/render/eval/causes.js";
import type { PageRun } from "../../src/render/page/data.js";
import { Folded } from "../parts/text.js";

/** The tests that a grader failed, and what it printed. */
export function GraderSays({ run: { result, graderOutput } }: { run: PageRun }): VNode | null {
  const tests = failedTestLines(result);
  if (!result.cause || (tests.length === 0 && !graderOutput?.trim())) return null;
  return (
    <section class="grader" aria-label="The grader">
      <strong>After the run, the grader found: {CAUSE_NAMES[result.cause]}</strong>
      {tests.length > 0 && <Folded text={tests.map((line) => `✕ ${line}`).join("\n")} kind="code" lines={5} />}
      {graderOutput?.trim() && <Folded text={graderOutput} kind="output" lines={6} fromEnd />}
    </section>
  );
}
