import type { VNode } from "preact";
import type { Comparison } from "../../src/diagnose/compare/schema.js";
import { SIDES } from "../../src/render/page/data.js";
import { countBy } from "../../src/support/collections.js";
import { counted, oneLine } from "../../src/support/text.js";
import { Badge, Section, usePaged } from "../parts/basics.js";
import { useLineKeys } from "../parts/keys.js";
import { linkTo, opens } from "../parts/route.js";

export type Flip = Comparison["flipped"][number] & {
  /** In `flipped`. */
  position: number;
  /** Its address within the page. */
  id: string;
};

const CHANGES = ["regressed", "improved"] as const;
const FLIPS_LISTED = 30;

/** Regressions first. */
export function flipsOf({ flipped }: Comparison): Flip[] {
  const uses = countBy(flipped, ({ task_id }) => task_id);
  const flips = flipped.map((flip, position) => ({
    ...flip,
    position,
    id: uses.get(flip.task_id) === 1 ? flip.task_id : `${flip.task_id}~${position}`,
  }));
  return CHANGES.flatMap((change) => flips.filter((flip) => flip.change === change));
}

export function flipName({ domain, task_id }: Flip): string {
  return oneLine(domain ? `${domain} task ${task_id}` : task_id);
}

function Score({ side: { passed, trials } }: { side: Flip["baseline"] }): VNode {
  const tone = passed === trials ? "good" : passed === 0 ? "bad" : "warn";
  return <Badge tone={tone}>{trials > 1 ? `${passed} of ${trials}` : passed ? "passed" : "failed"}</Badge>;
}

export function FlipLists({ flips, last }: { flips: readonly Flip[]; last: string | undefined }): VNode {
  useLineKeys();
  return (
    <div class="cards">
      {CHANGES.map((change) => (
        <FlipList key={change} change={change} last={last} flips={flips.filter((flip) => flip.change === change)} />
      ))}
    </div>
  );
}

function FlipList({
  change,
  flips,
  last,
}: {
  change: Flip["change"];
  flips: readonly Flip[];
  last: string | undefined;
}): VNode {
  const [shown, more] = usePaged(
    flips,
    FLIPS_LISTED,
    change,
    flips.findIndex(({ id }) => id === last),
  );
  return (
    <Section title={`${counted(flips.length, "task")} ${change}`}>
      {flips.length > 0 && (
        <table class="list flips">
          <thead>
            <tr>
              <th>Task, and why it {change === "regressed" ? "now fails" : "failed before"}</th>
              <th>Baseline</th>
              <th>Candidate</th>
            </tr>
          </thead>
          <tbody>
            {shown.map((flip) => (
              <tr key={flip.id} onClick={opens({ task: flip.id })}>
                <td>
                  <a data-line={flip.id} href={linkTo({ task: flip.id })}>
                    {flipName(flip)}
                  </a>{" "}
                  <small>{flip[change === "regressed" ? "candidate" : "baseline"].causes.join(", ")}</small>
                </td>
                {SIDES.map((side) => (
                  <td key={side}>
                    <Score side={flip[side]} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {more}
    </Section>
  );
}
