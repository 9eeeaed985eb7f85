import type { VNode } from "preact";
import type { Comparison } from "../../src/diagnose/compare/schema.js";
import { CAUSE_VERDICTS, HEADLINES, NO_GRADES, points, scopeOf, span } from "../../src/render/compare.js";
import { SIDES } from "../../src/render/page/data.js";
import { counted, percent, plainText } from "../../src/support/text.js";
import { Bar, Section, SIGNS, type Tone } from "../parts/basics.js";
import { type Estimate, IntervalChart } from "../parts/interval-chart.js";

const TONES: Record<Comparison["verdict"], Tone> = { better: "good", worse: "bad", "no clear difference": "plain" };

/** Zero is in the middle, so that a gain and a loss of one size look alike. */
function DifferenceChart({ title, estimates }: { title: string; estimates: Estimate[] }): VNode {
  const reach =
    1.1 * Math.max(0.05, ...estimates.flatMap(({ value, interval }) => [value, ...(interval ?? [])]).map(Math.abs));
  const tick = (value: number): string => points(value).replace(/\.0$/, "");
  return <IntervalChart title={title} estimates={estimates} domain={[-reach, reach]} tick={tick} />;
}

function PassRates({ comparison }: { comparison: Comparison }): VNode {
  const { verdict, difference, interval, paired_tasks, basis } = comparison;
  const tone = TONES[verdict];
  return (
    <section aria-label="Verdict">
      <h1 class={`verdict ${tone}`}>
        <span aria-hidden="true">{SIGNS[tone]}</span> {HEADLINES[verdict]}
      </h1>
      <p>
        <strong class="big">{points(difference)}</strong> points of pass rate, {scopeOf(paired_tasks)}
      </p>
      <DifferenceChart
        title="The difference in pass rate"
        estimates={[{ label: `95% interval ${span(interval)}`, value: difference, interval, figures: "", tone }]}
      />
      <dl class="facts">
        {SIDES.map((side) => (
          <>
            <dt>{side}</dt>
            <dd>
              <strong>{percent(comparison[side].pass_rate, 1)}</strong>{" "}
              {basis === "traces" ? "taken as passed" : "passed"}
              <Bar share={comparison[side].pass_rate} />
              <small>
                {counted(comparison[side].runs, "run")} in {plainText(comparison[side].label)}
              </small>
            </dd>
          </>
        ))}
      </dl>
    </section>
  );
}

export function Difference({ comparison }: { comparison: Comparison }): VNode {
  const { causes } = comparison;
  return (
    <div class="cards">
      {comparison.basis === "none" ? <h1>{NO_GRADES}</h1> : <PassRates comparison={comparison} />}
      {causes.length > 0 && (
        <Section
          title="Runs lost, by cause"
          hint="The change in points: right of zero, the candidate loses more. The 95% intervals are not corrected for their number."
        >
          <DifferenceChart
            title="The change in runs lost, by cause"
            estimates={causes.map((cause) => ({
              label: cause.cause,
              value: cause.difference,
              interval: cause.interval,
              figures:
                `${CAUSE_VERDICTS[cause.verdict]} ${percent(cause.baseline_rate)} → ${percent(cause.candidate_rate)}, ${points(cause.difference)}`.trim(),
              tone: TONES[cause.verdict],
            }))}
          />
        </Section>
      )}
    </div>
  );
}
