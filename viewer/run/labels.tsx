import { type ComponentChildren, createContext, type VNode } from "preact";
import { useContext } from "preact/hooks";
import type { RunStatus } from "../../src/diagnose/grades.js";
import { WORST_FINDING } from "../../src/render/eval/wording.js";
import type { Level } from "../../src/rules/finding.js";
import type { Step } from "../../src/trace/steps.js";
import { Badge, type Tone } from "../parts/basics.js";
import { marked } from "../parts/marks.js";
import { linkTo, type RouteChange } from "../parts/route.js";
import type { DrawLeaf } from "../parts/value.js";

const STATUS_TONES: Record<RunStatus, Tone> = {
  failed: "bad",
  passed: "good",
  ungraded: "plain",
  ungradable: "warn",
  excluded: "plain",
  "in progress": "plain",
};
const RISK_TONES: Record<Level, Tone> = { high: "warn", medium: "warn", low: "plain" };
const TOOL_STAGES: Partial<Record<Step["stage"], string>> = { "inspection/debugging": "look-up", patching: "write" };

export function StatusBadge({ status }: { status: RunStatus }): VNode {
  return <Badge tone={STATUS_TONES[status]}>{status}</Badge>;
}

export function RiskBadge({ risk }: { risk: Level }): VNode {
  return <Badge tone={RISK_TONES[risk]}>{WORST_FINDING[risk]}</Badge>;
}

export function patternText(pattern: string): string {
  return pattern.replaceAll("_", " ");
}

/** Who spoke, or the stage of the work that a step belongs to. */
export function stageOf({ action, actor, call, stage }: Step): string {
  if (!action) return actor;
  if (actor === "user") return "user's tool";
  return call ? (TOOL_STAGES[stage] ?? "other call") : stage;
}

/** What a link to a step must add to the address, where the address does not name its run yet. */
export const LinkedRun = createContext<RouteChange>({});

interface StepLinkProps {
  step: number;
  /** A value to highlight there. */
  mark?: string;
  title?: string;
  children?: ComponentChildren;
}

/** Following a link to the present address changes nothing, so the step is brought back into view by hand. */
export function StepLink({ step, mark, title, children }: StepLinkProps): VNode {
  const href = linkTo({ ...useContext(LinkedRun), step, mark, find: null, hit: null, peer: null });
  return (
    <a href={href} title={title} onClick={() => href === location.hash && showStep(step)}>
      {children ?? `step ${step}`}
    </a>
  );
}

/** Brings a step into view, or the `nth` highlight in it. It takes the focus, unless the reader is typing. */
export function showStep(stepId: number, nth = 0): void {
  const step = document.querySelector<HTMLElement>(`[data-step="${stepId}"]`);
  const marks = [...(step?.querySelectorAll("mark") ?? [])];
  const mark = marks[nth] ?? marks[0];
  for (const each of marks) each.classList.toggle("current", each === mark);
  const isTall = (step?.offsetHeight ?? 0) > innerHeight * 0.6;
  if (!document.activeElement?.closest(".search")) step?.focus({ preventScroll: true });
  (mark ?? step)?.scrollIntoView({ block: isTall && !mark ? "start" : "center" });
}

/** Makes each value of a step's call a link to the step that it came from. */
export function sourceLinks(step: Step | undefined, saysWhere = false, mark?: RegExp): DrawLeaf {
  return (value, path) => {
    const text = marked(value, mark);
    const source = step?.call?.sources?.find(({ argument }) => argument === path);
    if (!source) return text;
    if (source.step_id === null) {
      const where = source.origin === "nowhere" ? "no source found" : "from the instructions";
      return (
        <>
          {text}
          {saysWhere && <small>{where}</small>}
        </>
      );
    }
    return (
      <>
        <StepLink step={source.step_id} mark={value} title={`Go to step ${source.step_id}, where this came from`}>
          {text}
        </StepLink>
        {saysWhere && (
          <small>
            {source.origin === "user" ? "from the user, step" : "from step"} {source.step_id}
          </small>
        )}
      </>
    );
  };
}
