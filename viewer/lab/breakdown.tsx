import type { VNode } from "preact";
import type { LabData } from "../../src/render/page/lab-data.js";
import { percent } from "../../src/support/text.js";
import { Bar, Choice, Name, Section, usePaged } from "../parts/basics.js";
import { showList } from "../parts/place.js";
import { linkTo } from "../parts/route.js";
import { isIn, type Slice, splitsOf, variantWords } from "./slice.js";

const FIELDS_LISTED = 12;

const showRows = (): void => showList("rows");

function RateCell({ rate }: { rate: number | null }): VNode {
  return (
    <td>
      <div class="rated">
        {rate !== null && <Bar share={rate} />}
        <span class="figure">{percent(rate)}</span>
      </div>
    </td>
  );
}

/** Accuracy per tool and per field. Each name leads to its rows. */
export function Breakdown({ lab, slice }: { lab: LabData; slice: Slice }): VNode {
  const tools = lab.evaluation.per_tool.filter(isIn(slice));
  const [fields, moreFields] = usePaged(
    lab.evaluation.per_field.filter(isIn(slice)).sort((a, b) => b.wrong + b.unresolved - a.wrong - a.unresolved),
    FIELDS_LISTED,
    "fields",
  );
  const heldOut = (tool: string, argument: string): string | undefined => {
    const field = lab.heldOutFields.find((each) => each.tool === tool && each.argument === argument);
    const isShown = field && slice.variant === lab.evaluation.default_variant;
    return isShown ? `missed on ${field.wrong + field.unresolved} of ${field.rows} held-out train rows` : undefined;
  };
  return (
    <Section title="Accuracy by tool and field">
      <div class="controls">
        <Choice label="Variant" name="variant" value={slice.variant} options={lab.variants} wording={variantWords} />
        on
        <Choice label="Split" name="split" value={slice.split} options={splitsOf(lab)} />
        {["train", "all"].includes(slice.split) && (
          <span class="hint">The graph was fitted on train, so these figures flatter it.</span>
        )}
      </div>
      <div class="panels wide">
        <div>
          <table class="list rates" aria-label="By tool">
            <thead>
              <tr>
                <th>Tool</th>
                <th class="figure">Rows</th>
                <th class="figure">Picked</th>
                <th class="figure">Arguments</th>
              </tr>
            </thead>
            <tbody>
              {tools.map(({ tool, rows, tool_accuracy, argument_match }) => (
                <tr key={tool}>
                  <td>
                    <a href={linkTo({ tool, field: null })} onClick={showRows}>
                      <Name text={tool} />
                    </a>
                  </td>
                  <td class="figure">{rows}</td>
                  <RateCell rate={tool_accuracy} />
                  <RateCell rate={argument_match} />
                </tr>
              ))}
            </tbody>
          </table>
        </div>
        <div>
          <table class="list rates" aria-label="By field">
            <thead>
              <tr>
                <th>Field, most misses on {slice.split} first</th>
                <th class="figure">Wrong</th>
                <th class="figure">Empty</th>
                <th class="figure">Right</th>
              </tr>
            </thead>
            <tbody>
              {fields.map(({ tool, argument, rows, wrong, unresolved, accuracy }) => (
                <tr key={`${tool}.${argument}`}>
                  <td>
                    <a href={linkTo({ tool, field: wrong + unresolved > 0 ? argument : null })} onClick={showRows}>
                      <Name text={argument} />
                    </a>{" "}
                    <small>
                      <Name text={tool} />
                    </small>
                    <small class="block">{heldOut(tool, argument)}</small>
                  </td>
                  <td class="figure">
                    {wrong} <small>of {rows}</small>
                  </td>
                  <td class="figure">{unresolved}</td>
                  <RateCell rate={accuracy} />
                </tr>
              ))}
            </tbody>
          </table>
          {moreFields}
        </div>
      </div>
    </Section>
  );
}
