import type { ComponentChildren, VNode } from "preact";
import { percent } from "../../src/support/text.js";

interface RateProps {
  rate: number;
  interval: readonly [number, number] | null;
  /** What the interval is clustered by. */
  unit?: string;
  /** What it is a rate of. */
  children: ComponentChildren;
}

/** A page's headline figure, with its interval drawn. */
export function Rate({ rate, interval, unit = "task", children }: RateProps): VNode {
  const [low, high] = interval ?? [rate, rate];
  return (
    <>
      <h1>
        <span class="big">{percent(rate, 1)}</span> {children}
      </h1>
      <div class="gauge" aria-hidden="true">
        <span style={{ left: percent(low, 2), width: percent(high - low, 2) }} />
        <i style={{ left: percent(rate, 2) }} />
      </div>
      <p class="hint ends">
        <span>0%</span>
        <span>{interval && `95% interval ${percent(low)} to ${percent(high)}, clustered by ${unit}`}</span>
        <span>100%</span>
      </p>
    </>
  );
}
