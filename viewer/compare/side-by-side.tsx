import type { VNode } from "preact";
import type { RunEvaluation } from "../../src/diagnose/result.js";
import { flipScript, SIDES, type Side } from "../../src/render/page/data.js";
import { counted } from "../../src/support/text.js";
import { Section } from "../parts/basics.js";
import { Loaded } from "../parts/load.js";
import { linkTo } from "../parts/route.js";
import { capitalised, Folded } from "../parts/text.js";
import { LinkedRun } from "../run/labels.js";
import { StepCard } from "../run/step-card.js";
import { ComparedCalls, Explanation, Heading, Standing } from "../run/verdict.js";
import { AlignedSteps } from "./aligned-steps.js";
import type { Flip } from "./flips.js";

const CHANGES_SHOWN = 2;

/** A flipped task: a failed run of its worse side beside a passed run of its better one. */
export function SideBySide({ flip }: { flip: Flip }): VNode {
  const both = (runs: Record<Side, RunEvaluation>): VNode => {
    const task = runs.candidate.result.task ?? runs.baseline.result.task;
    return (
      <>
        {task && (
          <Section title="Task">
            <Folded text={task} kind="prose" lines={2} />
          </Section>
        )}
        <div class="cards">
          {SIDES.map((side) => (
            <SideVerdict key={side} side={side} score={flip[side]} run={runs[side]} />
          ))}
        </div>
        <AlignedSteps
          runs={[runs.baseline, runs.candidate]}
          headings={["Baseline", "Candidate"]}
          linkOf={(side, step) => linkTo({ side: SIDES[side], step })}
        />
      </>
    );
  };
  return (
    <Loaded<RunEvaluation> script={flipScript(flip.position, "baseline")}>
      {(baseline) => (
        <Loaded<RunEvaluation> script={flipScript(flip.position, "candidate")}>
          {(candidate) => both({ baseline, candidate })}
        </Loaded>
      )}
    </Loaded>
  );
}

/** The last things that a passed run changed: how the task was done. */
function Changes({ run }: { run: RunEvaluation }): VNode {
  const changes = run.steps.filter(({ state_change }) => state_change);
  const shown = changes.slice(-CHANGES_SHOWN);
  return (
    <>
      <p class="hint">
        It made {counted(changes.length, "change")}
        {shown.length < changes.length && `, of which these are the last`}.
      </p>
      {shown.map((step) => (
        <StepCard key={step.step_id} step={{ ...step, observation: null }} findings={[]} isCritical={false} />
      ))}
    </>
  );
}

function SideVerdict({ side, score, run }: { side: Side; score: Flip[Side]; run: RunEvaluation }): VNode {
  return (
    <section aria-label={capitalised(side)}>
      <LinkedRun.Provider value={{ side }}>
        <div class="ends">
          <h2>
            {capitalised(side)} <small>{run.result.model}</small>
          </h2>
          <a href={linkTo({ side })}>Open the run</a>
        </div>
        {score.trials > 1 && (
          <p class="hint">
            {score.passed} of {score.trials} trials passed. This is the first that{" "}
            {run.result.final_status === "failed" ? "failed" : "passed"}.
          </p>
        )}
        <Heading run={run} />
        <Standing run={run} />
        <Explanation run={run} />
        <ComparedCalls run={run} />
        {run.result.final_status !== "failed" && <Changes run={run} />}
      </LinkedRun.Provider>
    </section>
  );
}
