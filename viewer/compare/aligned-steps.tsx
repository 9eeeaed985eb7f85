import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { RunEvaluation } from "../../src/diagnose/result.js";
import { gistOf } from "../../src/render/eval/wording.js";
import { canonicalJson } from "../../src/support/json.js";
import { oneLine } from "../../src/support/text.js";
import type { Step } from "../../src/trace/steps.js";
import { Badge, Name, Section, usePaged } from "../parts/basics.js";
import { align } from "./align.js";

interface AlignedProps {
  runs: [RunEvaluation, RunEvaluation];
  headings: [string, string];
  /** The address of a step of the first run (0) or of the second (1). */
  linkOf: (side: number, step: number) => string;
}

function actionsOf({ steps, diagnosis }: RunEvaluation): Step[] {
  return steps.filter(({ action, step_id }) => action || step_id === diagnosis.critical_step_id);
}

/** A call, with the arguments marked in which it differs from the one beside it. */
function Gist({ step, other }: { step: Step; other: Step | undefined }): VNode {
  if (!step.call) return <code>{oneLine(gistOf(step), 300)}</code>;
  return (
    <code>
      <Name text={step.call.name} />
      {Object.entries(step.call.arguments).map(([name, value]) => {
        const text = `${name}=${oneLine(canonicalJson(value), 200)}`;
        const isOdd = other?.call && canonicalJson(other.call.arguments[name] ?? null) !== canonicalJson(value);
        return <> {isOdd ? <mark>{text}</mark> : text}</>;
      })}
    </code>
  );
}

/** What two runs did, like beside like, so that the place where they part stands out. */
export function AlignedSteps({ runs, headings, linkOf }: AlignedProps): VNode {
  const all = useMemo(() => align(actionsOf(runs[0]), actionsOf(runs[1])), runs);
  const [lines, more] = usePaged(all, undefined, "aligned");
  const cell = (side: 0 | 1, step: Step | undefined, other: Step | undefined): VNode => {
    if (!step) return <td />;
    const isCritical = step.step_id === runs[side].diagnosis.critical_step_id;
    return (
      <td class={isCritical ? "critical" : "taken"}>
        <a href={linkOf(side, step.step_id)}>step {step.step_id}</a>{" "}
        {isCritical && <span class="badge solid">◆ critical step</span>}{" "}
        {step.call && step.actor === "user" && <Badge>the user's call</Badge>}{" "}
        {step.status === "failed" && <Badge tone="warn">{step.call ? "rejected" : "failed"}</Badge>}{" "}
        <Gist step={step} other={other} />
      </td>
    );
  };
  return (
    <Section
      title="What each run did"
      hint="Calls and commands in order. = marks those that both made alike, and ≠ those of one kind that differ."
    >
      <table class="aligned">
        <thead>
          <tr>
            <th>{headings[0]}</th>
            <td />
            <th>{headings[1]}</th>
          </tr>
        </thead>
        <tbody>
          {lines.map(({ steps: [left, right], isSame }, position) => (
            <tr key={position} class={isSame ? "same" : "differs"}>
              {cell(0, left, right)}
              <td class="sign">{isSame ? "=" : left && right && "≠"}</td>
              {cell(1, right, left)}
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </Section>
  );
}
