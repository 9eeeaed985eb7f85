import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { RunEvaluation } from "../../src/diagnose/result.js";
import { gistOf } from "../../src/render/eval/wording.js";
import { isOpen } from "../../src/rules/finding.js";
import { groupBy, sum } from "../../src/support/collections.js";
import { oneLine } from "../../src/support/text.js";
import type { Step } from "../../src/trace/steps.js";
import { linkTo, visit } from "../parts/route.js";
import { showStep, stageOf } from "./labels.js";

const MARKS = {
  critical: ["◆", "critical step"],
  warn: ["▲", "open finding"],
  bad: ["✕", "failed"],
  good: ["✓", "tests passed"],
} as const;
type Mark = keyof typeof MARKS;

const COSTS: [label: string, costOf: (step: Step) => number, unit: string][] = [
  ["time", ({ seconds = 0 }) => seconds, " s"],
  ["tokens in", ({ input_tokens = 0 }) => input_tokens, ""],
  ["tokens out", ({ output_tokens = 0 }) => output_tokens, ""],
];
const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact", maximumFractionDigits: 1 });
const amount = (value: number, unit: string): string => COMPACT.format(value) + unit;

/** The ticks are drawn once, so each works out its address when it is clicked. */
function goes(step: number): (event: MouseEvent) => void {
  return (event) => {
    event.preventDefault();
    visit({ step, mark: null, peer: null });
    showStep(step);
  };
}

/** The run from left to right: a lane for each stage, and what each step took. */
export function Timeline({
  run,
  selected,
  found,
}: {
  run: RunEvaluation;
  selected: number | undefined;
  found: readonly number[];
}): VNode {
  const { steps } = run;
  const placeOf = (stepId: number): Record<string, string> => ({
    left: `${((stepId - 1) / steps.length) * 100}%`,
    width: `${100 / steps.length}%`,
  });
  const [lanes, legend] = useMemo(() => {
    const flagged = new Set(run.findings.filter(isOpen).map(({ step_id }) => step_id));
    const markOf = ({ step_id, status, test }: Step): Mark | undefined => {
      if (step_id === run.diagnosis.critical_step_id) return "critical";
      if (flagged.has(step_id)) return "warn";
      if (test?.verdict === "passed") return "good";
      return status === "failed" || test?.verdict === "failed" ? "bad" : undefined;
    };
    const tick = (step: Step): VNode => {
      const mark = markOf(step);
      return (
        <a
          key={step.step_id}
          class={mark}
          style={placeOf(step.step_id)}
          href={linkTo({ step: step.step_id })}
          onClick={goes(step.step_id)}
          tabIndex={-1}
          title={`Step ${step.step_id}: ${oneLine(gistOf(step))}`}
        >
          {mark && MARKS[mark][0]}
        </a>
      );
    };
    const used = new Set(steps.map(markOf));
    return [
      [...groupBy(steps, stageOf)].map(([stage, own]) => [stage, own.map(tick)] as const),
      Object.entries(MARKS).flatMap(([mark, words]) => (used.has(mark as Mark) ? words.join(" ") : [])),
    ];
  }, [run]);
  const costs = useMemo(
    () =>
      COSTS.flatMap(([label, costOf, unit]) => {
        const most = steps.reduce((top, step) => Math.max(top, costOf(step)), 0);
        const bars = steps.filter(costOf).map((step) => (
          <a
            key={step.step_id}
            style={{ ...placeOf(step.step_id), height: `${Math.max(8, (100 * costOf(step)) / most)}%` }}
            href={linkTo({ step: step.step_id })}
            onClick={goes(step.step_id)}
            tabIndex={-1}
            title={`Step ${step.step_id}: ${amount(costOf(step), unit)}`}
          >
            <span hidden>{step.step_id}</span>
          </a>
        ));
        return most > 0 ? { label: `${label}, ${amount(sum(steps.map(costOf)), unit)}`, bars } : [];
      }),
    [run],
  );
  return (
    <nav class="timeline" aria-label="Timeline by stage">
      {lanes.map(([stage, ticks]) => (
        <>
          <span>{stage}</span>
          <div class="lane">
            {ticks}
            {selected && <i style={placeOf(selected)} />}
          </div>
        </>
      ))}
      {costs.map(({ label, bars }) => (
        <>
          <span>{label}</span>
          <div class="lane cost">{bars}</div>
        </>
      ))}
      {found.length > 0 && (
        <>
          <span>matches</span>
          <div class="lane found">
            {found.map((step) => (
              <b key={step} style={placeOf(step)} />
            ))}
          </div>
        </>
      )}
      <span>{selected ? `step ${selected} of ${steps.length}` : `${steps.length} steps`}</span>
      <span class="legend">{legend.join("   ")}</span>
    </nav>
  );
}
