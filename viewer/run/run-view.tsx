import type { VNode } from "preact";
import { SYNTHETIC_NOTE } from "../../src/render/eval/wording.js";
import type { PageRun, RunRow } from "../../src/render/page/data.js";
import { isOpen } from "../../src/rules/finding.js";
import { unique } from "../../src/support/collections.js";
import { counted, oneLine } from "../../src/support/text.js";
import { Notices, Section } from "../parts/basics.js";
import { type KeyHelp, useKeys } from "../parts/keys.js";
import { textPattern, valuePattern } from "../parts/marks.js";
import { adjust, linkTo, useRoute } from "../parts/route.js";
import { Unfolded } from "../parts/text.js";
import { ReviewForm } from "../review/review-form.js";
import { Details, FindingEntry } from "./details.js";
import { showStep } from "./labels.js";
import { BesidePeer } from "./peer.js";
import { hitAt, SearchBar, useHits } from "./search.js";
import { Sentence } from "./sentence.js";
import { Timeline } from "./timeline.js";
import { Transcript } from "./transcript.js";
import { Explanation, Heading, Standing, stepAt, wrongValueOf } from "./verdict.js";

export const RUN_KEYS: KeyHelp = [
  ["j k", "next and previous step"],
  ["c", "the critical step"],
  ["f", "the next finding"],
  ["/", "search the transcript"],
  ["] [", "next and previous match"],
  ["e", "expand all"],
];

/** `peer` is the batch's line for the run's passing peer. */
export function RunView({ run, peer }: { run: PageRun; peer?: RunRow }): VNode {
  const route = useRoute();
  const { result, diagnosis, findings, steps } = run;
  const critical = diagnosis.critical_step_id;
  const hits = useHits(steps, route.find);
  const hit = route.step ? undefined : hits[hitAt(hits, route)];
  const filtered = findings.find((finding) => finding.pattern === route.finding && isOpen(finding));
  const asked = stepAt(run, Number(route.step))?.step_id ?? hit?.step;
  const selected = asked ?? filtered?.step_id ?? critical ?? undefined;
  const isSaid = selected === critical && stepAt(run, critical)?.action === "";
  const value = route.mark ?? (isSaid ? wrongValueOf(run) : undefined);
  const mark = route.find ? textPattern(route.find) : value ? valuePattern(value) : undefined;
  const go = (step: number | null | undefined): void => {
    if (!step || !stepAt(run, step)) return;
    adjust({ step, mark: null, peer: null });
    showStep(step);
  };
  const flagged = findings.map(({ step_id }) => step_id).sort((a, b) => a - b);
  useKeys({
    j: () => go((selected ?? 0) + 1),
    k: () => go((selected ?? 0) - 1),
    c: () => go(critical),
    f: () => go(flagged.find((step) => step > (selected ?? 0)) ?? flagged[0]),
  });
  return (
    <div class="run">
      <aside aria-label="Diagnosis">
        <Notices
          notes={[
            route.step !== undefined &&
              !stepAt(run, Number(route.step)) &&
              `The link names step ${oneLine(route.step, 20)}, and this run has ${counted(steps.length, "step")}.`,
            result.synthetic && SYNTHETIC_NOTE,
            result.excluded && "This run was lost to infrastructure, and stays out of pass rates.",
          ]}
        />
        {filtered && filtered.error_type !== result.error_type && (
          <div class="filtered">
            <Section title="The finding that you filtered by">
              <FindingEntry finding={filtered} steps={steps} isShown />
            </Section>
          </div>
        )}
        <Heading run={run} />
        <Standing run={run} />
        <Explanation run={run} />
        {result.passing_peer && (
          <p>
            <strong>A run of this task passed.</strong> <Sentence text={oneLine(result.passing_peer.difference, 600)} />{" "}
            {peer && <a href={linkTo({ peer: 1 })}>See both</a>}
          </p>
        )}
        <Details run={run}>
          <ReviewForm key={result.source_path + result.id} run={run} selected={selected} />
        </Details>
      </aside>
      <div class="pane">
        {steps.length > 0 && <Timeline run={run} selected={selected} found={unique(hits.map(({ step }) => step))} />}
        {route.peer && peer ? (
          <BesidePeer run={run} peer={peer} />
        ) : (
          <>
            {steps.length > 0 && <SearchBar hits={hits} route={route} />}
            <Unfolded.Provider value={Boolean(route.all)}>
              <Transcript run={run} selected={selected} isAsked={asked !== undefined} mark={mark} nth={hit?.nth ?? 0} />
            </Unfolded.Provider>
          </>
        )}
      </div>
    </div>
  );
}
