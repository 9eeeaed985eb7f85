import type { VNode } from "preact";
import type { Comparison } from "../../src/diagnose/compare/schema.js";
import type { RunEvaluation } from "../../src/diagnose/result.js";
import { usageTable } from "../../src/render/compare.js";
import { flipScript, SIDES } from "../../src/render/page/data.js";
import { Notices, PlainTable, Section } from "../parts/basics.js";
import { DetailFrame } from "../parts/detail-frame.js";
import { Frame } from "../parts/frame.js";
import { LIST_KEYS } from "../parts/keys.js";
import { Loaded } from "../parts/load.js";
import { useReturn } from "../parts/place.js";
import { useRoute } from "../parts/route.js";
import { RUN_KEYS, RunView } from "../run/run-view.js";
import { Difference } from "./difference.js";
import { FlipLists, flipName, flipsOf } from "./flips.js";
import { SideBySide } from "./side-by-side.js";

export function ComparisonPage({ comparison }: { comparison: Comparison }): VNode {
  const route = useRoute();
  const flips = flipsOf(comparison);
  const open = flips.find(({ id }) => id === route.task);
  const side = SIDES.find((name) => name === route.side);
  const last = useReturn(open?.id);
  useReturn(side);
  if (open && side) {
    return (
      <DetailFrame
        name="side"
        id={side}
        ids={SIDES}
        title={`${flipName(open)} · ${side}`}
        back="Side by side"
        keys={RUN_KEYS}
        fills
      >
        <Loaded<RunEvaluation> script={flipScript(open.position, side)}>{(run) => <RunView run={run} />}</Loaded>
      </DetailFrame>
    );
  }
  if (open) {
    return (
      <DetailFrame
        name="task"
        id={open.id}
        ids={flips.map(({ id }) => id)}
        title={`${flipName(open)} ${open.change}`}
        back="Comparison"
      >
        <SideBySide key={open.id} flip={open} />
      </DetailFrame>
    );
  }
  const usage = usageTable(comparison);
  return (
    <Frame title={`${comparison.baseline.label} → ${comparison.candidate.label}`} keys={LIST_KEYS}>
      <Notices
        notes={[...comparison.warnings, route.task !== undefined && "The link names a task that did not flip."]}
      />
      <Difference comparison={comparison} />
      {usage.rows.length > 0 && (
        <Section title="What one run takes">
          <PlainTable table={usage} />
        </Section>
      )}
      <FlipLists flips={flips} last={last} />
    </Frame>
  );
}
