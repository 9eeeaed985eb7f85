import type { VNode } from "preact";
import { useContext, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { PageRun } from "../../src/render/page/data.js";
import { groupBy } from "../../src/support/collections.js";
import { counted } from "../../src/support/text.js";
import { Unfolded } from "../parts/text.js";
import { GraderSays } from "./grader.js";
import { showStep } from "./labels.js";
import { StepCard } from "./step-card.js";

/** A long run draws only this many steps on either side of the selected one, until more are asked for. */
const REACH = 150;
/** As in run.css. Below it the verdict stands above the transcript, and a run opens on the verdict. */
const TWO_PANES = "(min-width: 960px)";

interface TranscriptProps {
  run: PageRun;
  selected: number | undefined;
  /** Whether the address names the step. */
  isAsked: boolean;
  mark: RegExp | undefined;
  /** Which highlight of the selected step to go to. */
  nth: number;
}

export function Transcript({ run, selected, isAsked, mark, nth }: TranscriptProps): VNode {
  const [chosenReach, setReach] = useState(REACH);
  const isAllOpen = useContext(Unfolded);
  const reach = isAllOpen ? run.steps.length : chosenReach;
  const findingsAt = useMemo(() => groupBy(run.findings, ({ step_id }) => step_id), [run]);
  const centre = useRef(selected ?? 1);
  if (selected && Math.abs(selected - centre.current) >= reach) centre.current = selected;
  const [from, to] = [Math.max(0, centre.current - reach), centre.current + reach];
  useLayoutEffect(() => {
    if (selected && (isAsked || matchMedia(TWO_PANES).matches)) showStep(selected, nth);
  }, [selected, isAsked, mark?.source, nth, isAllOpen]);
  const gradedStep = run.diagnosis.critical_step_id ?? run.steps.length;
  const more = (count: number, where: string): VNode | false =>
    count > 0 && (
      <button type="button" class="more" onClick={() => setReach(reach * 2)}>
        Show more ({counted(count, `${where} step`)})
      </button>
    );
  return (
    <section class="transcript" aria-label="Transcript">
      {run.steps.length === 0 && <p class="hint">This run has no steps.</p>}
      {run.steps.length === 0 && <GraderSays run={run} />}
      {more(from, "earlier")}
      {run.steps.slice(from, to).map((step) => (
        <StepCard
          key={step.step_id}
          step={step}
          findings={findingsAt.get(step.step_id) ?? []}
          isCritical={step.step_id === run.diagnosis.critical_step_id}
          isSelected={step.step_id === selected}
          mark={step.step_id === selected ? mark : undefined}
        >
          {step.step_id === gradedStep && <GraderSays run={run} />}
        </StepCard>
      ))}
      {more(run.steps.length - to, "later")}
    </section>
  );
}
