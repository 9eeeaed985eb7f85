import type { VNode } from "preact";
import { plainText } from "../../src/support/text.js";
import type { Step } from "../../src/trace/steps.js";
import { StepLink } from "./labels.js";

const QUOTE_OR_PLACE = /(`[^`]{1,400}`|\b[Ss]tep \d{1,6}\b)/;

/** An explanation, with its quotes set as code. Given the steps, each step that it names is a link. */
export function Sentence({ text, steps = [] }: { text: string; steps?: readonly Step[] }): VNode {
  const drawn = plainText(text)
    .split(QUOTE_OR_PLACE)
    .map((part, position) => {
      if (position % 2 === 0) return part;
      if (part.startsWith("`")) return <code key={position}>{part.slice(1, -1)}</code>;
      const step = steps[Number(part.slice("step ".length)) - 1];
      if (!step) return part;
      return (
        <StepLink key={position} step={step.step_id}>
          {part}
        </StepLink>
      );
    });
  return <>{drawn}</>;
}
