import type { VNode } from "preact";
import { SEPARATORS_TITLE, separatorsNote, separatorsTable } from "../../src/render/eval/causes.js";
import { rulesTable } from "../../src/render/eval/wording.js";
import type { BatchData } from "../../src/render/page/data.js";
import { frictionCost } from "../../src/render/waste.js";
import { oneLine } from "../../src/support/text.js";
import { Copyable, PlainTable, Section, usePaged } from "../parts/basics.js";
import { linkTo } from "../parts/route.js";
import { NO_FILTER, rowOf } from "./select-runs.js";

const FRICTIONS_LISTED = 4;

/** What the runs show together: the user's rules, what sets failures apart, and where steps are wasted. */
export function Evidence({ batch }: { batch: BatchData }): VNode {
  const { summary, runs } = batch;
  const separators = separatorsTable(summary);
  const ruleLink = (row: number, column: number): string | undefined => {
    const rule = summary.rule_checks?.[row];
    return column === 0 && rule?.broken ? linkTo({ ...NO_FILTER, finding: rule.name }) : undefined;
  };
  const exampleLink = (row: number, column: number): string | undefined => {
    const run = column === separators.header.length - 1 && rowOf(runs, summary.separators?.found[row]?.examples[0]);
    return run ? linkTo({ run: run.dir }) : undefined;
  };
  return (
    <>
      {summary.rule_checks && (
        <Section title="Your rules">
          <PlainTable table={rulesTable(summary)} link={ruleLink} />
        </Section>
      )}
      {separators.rows.length > 0 && (
        <Section title={SEPARATORS_TITLE} hint={separatorsNote(summary)}>
          <PlainTable table={separators} link={exampleLink} />
        </Section>
      )}
      <Waste batch={batch} />
    </>
  );
}

function Waste({ batch: { frictions, runs } }: { batch: BatchData }): VNode | null {
  const [shown, more] = usePaged(frictions, FRICTIONS_LISTED, "frictions");
  if (frictions.length === 0) return null;
  return (
    <Section
      title="Wasted steps"
      hint="Frictions that several tasks met, the costliest first. Each counts until the run recovered."
    >
      {shown.map((friction) => (
        <details class="entry" key={friction}>
          <summary>
            <strong>{friction.kind}:</strong> {oneLine(friction.error, 200)} <small>{frictionCost(friction)}</small>
          </summary>
          {friction.remedy && (
            <p>
              What then worked: <code>{oneLine(friction.remedy, 400)}</code>
            </p>
          )}
          <Copyable text={friction.advice} label="the line for AGENTS.md" />
          <p class="controls">
            {friction.examples.map((example) => {
              const run = rowOf(runs, example);
              return (
                run && (
                  <a key={run.dir} href={linkTo({ run: run.dir, step: example.step_id })}>
                    {run.name}
                  </a>
                )
              );
            })}
          </p>
        </details>
      ))}
      {more}
    </Section>
  );
}
