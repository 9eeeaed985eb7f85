import type { VNode } from "preact";
import type { Role } from "../../src/graph/roles.js";
import type { Advice } from "../../src/lab/evaluate/schema.js";
import type { LabData } from "../../src/render/page/lab-data.js";
import { rateWithInterval, signedPoints } from "../../src/render/table.js";
import { maxBy } from "../../src/support/collections.js";
import { counted, percent } from "../../src/support/text.js";
import { Name, Section } from "../parts/basics.js";
import { showList } from "../parts/place.js";
import { Rate } from "../parts/rate.js";
import { linkTo } from "../parts/route.js";
import { JOBS, MEASURES } from "./graph-section.js";
import { isIn, unitOf, variantWords } from "./slice.js";

const ADVICE_LISTED = 5;

/** What the graph is, how well it copies the agent, and what would make it better. */
export function Headline({ lab }: { lab: LabData }): VNode {
  const { evaluation, headline: split } = lab;
  const { default_variant: variant, advice } = evaluation;
  const entry = evaluation.proof.find(isIn({ variant, split }));
  const unit = unitOf(lab);
  const tasks = evaluation.smoke_test ? `${unit}s` : counted(evaluation.splits[split].tasks, unit);
  const seen = split === "train" ? "that it was fitted on, which flatters it" : "that it never saw";
  return (
    <div class="cards">
      <section aria-label="Result">
        <p>
          <strong>The graph</strong> is a small model, fitted to copy your agent's calls, with one node for each stage.
          It learns from the <em>train</em> {unit}s, and is measured on the others, <em>dev</em> and <em>test</em>. A{" "}
          <em>row</em> is one turn at which the agent called a tool.
        </p>
        {entry && entry.e2e_success !== null && (
          <>
            <Rate rate={entry.e2e_success} interval={entry.intervals.e2e_success} unit={unit}>
              of the agent's calls are copied exactly
            </Rate>
            <ul class="hint">
              <li>
                With {variantWords(variant)}, on {counted(entry.rows, `${split} row`)} of {tasks} {seen}.
              </li>
              <li>It picks the tool in {rateWithInterval(entry.tool_accuracy, entry.intervals.tool_accuracy)}.</li>
              <li>
                Given the tool, every argument is the agent's in{" "}
                {rateWithInterval(entry.argument_match, entry.intervals.argument_match)}.
              </li>
              {entry.agreement && (
                <li>
                  On the {counted(entry.agreement.rows, "row")} whose right call is known, it makes the agent's call in{" "}
                  {percent(entry.agreement.with_agent)} and the right one in {percent(entry.agreement.with_right_call)}.
                </li>
              )}
            </ul>
          </>
        )}
      </section>
      {advice.length > 0 && (
        <Section
          title="Where the graph could copy it better"
          hint={`By the points of copied calls that each could add. These are train rows, each predicted by a graph that had not seen its ${unit}.`}
        >
          <ol class="next">
            {advice.slice(0, ADVICE_LISTED).map((each) => (
              <li key={each.target}>
                <AdviceLine lab={lab} advice={each} /> <strong>{signedPoints(each.headroom)}</strong>
              </li>
            ))}
          </ol>
          <LongestBar lab={lab} />
        </Section>
      )}
    </div>
  );
}

function AdviceLine({ lab, advice: { kind, target } }: { lab: LabData; advice: Advice }): VNode {
  const field = lab.heldOutFields.find(({ tool, argument }) => kind === "field" && `${tool}.${argument}` === target);
  if (!field) {
    return (
      <>
        <a href={linkTo({ tool: null, field: null })} onClick={() => showList("graph")}>
          {target}
        </a>
        , which {JOBS[target as Role]}
      </>
    );
  }
  return (
    <>
      <a href={linkTo({ tool: field.tool, field: field.argument, split: "all" })} onClick={() => showList("rows")}>
        <Name text={target} />
      </a>
      , missed on {field.wrong + field.unresolved} of {field.rows} held-out train rows
    </>
  );
}

/** The bars below have different measures, so the longest need not lead the advice. */
function LongestBar({ lab: { graph, evaluation } }: { lab: LabData }): VNode | null {
  const { role, ablation } = maxBy(graph.nodes, (node) => node.ablation?.headroom ?? 0) ?? {};
  if (!ablation || role === evaluation.advice[0]?.target) return null;
  return (
    <p class="hint">
      Below, {role} has the most headroom, {signedPoints(ablation.headroom)}. That is on another measure (
      {MEASURES[ablation.measure].toLowerCase()}); of copied calls it could add {signedPoints(ablation.call_headroom)}.
    </p>
  );
}
