import type { ComponentChildren, VNode } from "preact";
import { useContext } from "preact/hooks";
import { leavesOf } from "../../src/conversation/values/leaves.js";
import { standingOf, stepCostText } from "../../src/render/eval/wording.js";
import type { Finding } from "../../src/rules/finding.js";
import { isOpen } from "../../src/rules/finding.js";
import { plainText } from "../../src/support/text.js";
import type { Step } from "../../src/trace/steps.js";
import { Badge } from "../parts/basics.js";
import { marked } from "../parts/marks.js";
import { drawnText, Folded, Unfolded } from "../parts/text.js";
import { scalarText, Value } from "../parts/value.js";
import { patternText, StepLink, sourceLinks, stageOf } from "./labels.js";
import { Sentence } from "./sentence.js";

const TEST_TONES = { passed: "good", failed: "bad", unknown: "plain" } as const;
const TESTS_LISTED = 8;

interface StepCardProps {
  step: Step;
  findings: readonly Finding[];
  isCritical: boolean;
  isSelected?: boolean;
  mark?: RegExp;
  /** Shown below the step. */
  children?: ComponentChildren;
}

export function StepCard({ step, findings, isCritical, isSelected, mark, children }: StepCardProps): VNode {
  const { action, actor, call, diff, observation, test, thought } = step;
  const classes = ["step", action ? "acts" : `says ${actor}`, isCritical && "critical"].filter(Boolean).join(" ");
  const cost = stepCostText(step);
  const isAllOpen = useContext(Unfolded);
  const room = isCritical ? 3 : 1;
  return (
    <article data-step={step.step_id} class={classes} tabIndex={-1} aria-current={isSelected ? "step" : undefined}>
      <header>
        <StepLink step={step.step_id} />
        <strong>{stageOf(step)}</strong>
        {isCritical && <span class="badge solid">◆ critical step</span>}
        {test && (
          <Badge tone={TEST_TONES[test.verdict]}>
            {test.verdict === "unknown" ? "test result unknown" : `tests ${test.verdict}`}
          </Badge>
        )}
        {step.status === "failed" && <Badge tone="warn">{step.exit_code ? `exit ${step.exit_code}` : "error"}</Badge>}
        {step.status === "unfinished" && <Badge tone="warn">unfinished</Badge>}
        {step.state_change && <Badge>changes state</Badge>}
        {cost && <small>{cost}</small>}
      </header>
      {findings.map((finding) => (
        <p class={isOpen(finding) ? "finding open" : "finding"} key={finding}>
          <strong>
            {patternText(finding.pattern)}
            {!isOpen(finding) && ` (${standingOf(finding)})`}:
          </strong>{" "}
          <Sentence text={finding.reason} />
        </p>
      ))}
      {thought && (
        <details open={isCritical || isAllOpen || mark?.test(thought)}>
          <summary>Reasoning</summary>
          <Folded text={thought} kind="prose" lines={8} mark={mark} />
        </details>
      )}
      {call ? (
        <div class="call">
          <strong>{marked(plainText(call.name), mark)}</strong>
          {Object.keys(call.arguments).length > 0 && (
            <Value value={call.arguments} path={[]} leaf={sourceLinks(step, true, mark)} />
          )}
        </div>
      ) : (
        action && <Folded text={action} kind="code" lines={4 * room} mark={mark} />
      )}
      {diff && <Folded text={diff} kind="diff" lines={12 * room} mark={mark} />}
      {test && test.failing_tests.length > 0 && (
        <Folded text={test.failing_tests.map((name) => `✕ ${name}`).join("\n")} kind="code" lines={TESTS_LISTED} />
      )}
      {observation?.trim() && (
        <Folded
          text={observation}
          kind={action ? "output" : "prose"}
          lines={call ? 3 : (action && !test ? 3 : 10) * room}
          fromEnd={test !== undefined}
          mark={mark}
        />
      )}
      {children}
    </article>
  );
}

/** The texts that a card highlights in, as it draws them and in its order. */
export function textsOf({ thought, call, action, diff, observation }: Step): string[] {
  const values = call && Object.keys(call.arguments).length > 0 ? leavesOf(call.arguments) : [];
  return [
    drawnText(thought ?? "", "prose"),
    ...(call ? [call.name, ...values.map(({ value }) => scalarText(value))] : [drawnText(action, "code")]),
    drawnText(diff ?? "", "diff"),
    drawnText(observation ?? "", action ? "output" : "prose"),
  ];
}
