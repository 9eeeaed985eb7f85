import type { VNode } from "preact";
import { type PageRun, RUN_DATA_FILE, type RunRow } from "../../src/render/page/data.js";
import { AlignedSteps } from "../compare/aligned-steps.js";
import { Section } from "../parts/basics.js";
import { Loaded } from "../parts/load.js";
import { linkTo } from "../parts/route.js";
import { Folded } from "../parts/text.js";

const LINES_SHOWN = 80;

/** The workspace's last diff, where the run has it, and else each edit in turn. */
function Patch({ title, run: { finalDiff, steps } }: { title: string; run: PageRun }): VNode {
  const edits = steps.filter(({ files_changed, status }) => files_changed.length > 0 && status !== "failed");
  return (
    <Section
      title={title}
      hint={finalDiff ? undefined : "The trace holds no final diff, so these are its edits in order."}
    >
      {finalDiff ? (
        <Folded text={finalDiff} kind="diff" lines={LINES_SHOWN} />
      ) : (
        edits.map(({ step_id, files_changed, diff, action }) => (
          <Folded
            key={step_id}
            text={`@@ step ${step_id}: ${files_changed.join(", ")}\n${diff ?? action}`}
            kind="diff"
            lines={LINES_SHOWN / 4}
          />
        ))
      )}
      {!finalDiff && edits.length === 0 && <p>It shows no edit.</p>}
    </Section>
  );
}

/** A failed run beside a run of the same task that passed: their patches, or their calls. */
export function BesidePeer({ run, peer }: { run: PageRun; peer: RunRow }): VNode {
  const linkOf = (side: number, step: number): string =>
    linkTo({ ...(side === 1 && { run: peer.dir }), step, peer: null });
  return (
    <div class="transcript">
      <p>
        <a href={linkTo({ peer: null })}>← The transcript</a> ·{" "}
        <a href={linkTo({ run: peer.dir, peer: null, step: null })}>Open {peer.name}</a>
      </p>
      <Loaded<PageRun> script={`${peer.dir}/${RUN_DATA_FILE}`}>
        {(passed) =>
          run.result.kind === "coding" ? (
            <div class="cards patches">
              <Patch title="This run's patch" run={run} />
              <Patch title="The passing run's patch" run={passed} />
            </div>
          ) : (
            <AlignedSteps runs={[run, passed]} headings={["This run", "The passing run"]} linkOf={linkOf} />
          )
        }
      </Loaded>
    </div>
  );
}
