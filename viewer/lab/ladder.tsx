import type { VNode } from "preact";
import type { Metric, ProofEntry, Scope } from "../../src/lab/evaluate/schema.js";
import type { LabData } from "../../src/render/page/lab-data.js";
import { rateWithInterval } from "../../src/render/table.js";
import { counted, percent } from "../../src/support/text.js";
import { Choice, Section } from "../parts/basics.js";
import { type Estimate, IntervalChart } from "../parts/interval-chart.js";
import type { Route } from "../parts/route.js";
import { splitsOf, unitOf, variantWords } from "./slice.js";

const STANDINGS: [Scope, string][] = [
  ["test", "unseen"],
  ["dev", "not fitted on"],
  ["train", "fitted on, so it flatters"],
];

/** Every variant on every split, from the floor to the ceiling. */
export function Ladder({ lab, route }: { lab: LabData; route: Route }): VNode {
  const { evaluation, meanings, variants } = lab;
  const metrics = Object.keys(meanings) as Metric[];
  const metric = metrics.find((name) => name === route.metric) ?? "e2e_success";
  const ceiling = ({ variant }: ProofEntry): number => Number(variant.endsWith("_oracle"));
  const panel = (split: Scope, standing: string): VNode => {
    const entries = evaluation.proof.filter((entry) => entry.split === split).sort((a, b) => ceiling(a) - ceiling(b));
    const estimates = entries.flatMap(({ variant, intervals, [metric]: value }): Estimate[] => {
      if (value === null) return [];
      const tone = variants.includes(variant) ? "accent" : "plain";
      const interval = intervals[metric];
      return [{ label: variantWords(variant), value, interval, figures: rateWithInterval(value, interval), tone }];
    });
    return (
      <div key={split}>
        <h3>
          {split}{" "}
          <small>
            {counted(entries[0]?.rows ?? 0, "row")}, {standing}
          </small>
        </h3>
        <IntervalChart
          title={`${metric} on ${split}`}
          estimates={estimates}
          domain={[0, 1]}
          tick={(rate) => percent(rate)}
        />
        {entries.map(
          ({ variant, model_use: use }) =>
            use && (
              <p class="hint" key={variant}>
                {variantWords(variant)}: {counted(use.calls, "call")} to {evaluation.model?.name}
                {use.calls_saved !== null && ` (${percent(use.calls_saved)} saved)`};{" "}
                {counted(use.unusable_rows, "row")} with an unusable answer and {use.no_answer_rows} with none count as
                misses.
              </p>
            ),
        )}
      </div>
    );
  };
  return (
    <Section
      title="From stub to oracle"
      hint={`The same graph, with its arguments filled in different ways. The stub fills none, which is the floor. An oracle is told the answer, which is the ceiling. Bands are 95% intervals, clustered by ${unitOf(lab)}.`}
    >
      <div class="controls">
        <Choice label="Metric" name="metric" value={metric} options={metrics} />
        <span>{meanings[metric]}</span>
      </div>
      <div class="panels">
        {STANDINGS.filter(([split]) => splitsOf(lab).includes(split)).map(([split, standing]) =>
          panel(split, standing),
        )}
      </div>
    </Section>
  );
}
