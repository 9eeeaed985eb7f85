import type { VNode } from "preact";
import type { Heatmap } from "../../src/lab/report/schema.js";
import { Name, Section, usePaged } from "../parts/basics.js";

const LINES_LISTED = 12;
/** Light enough for the count on it to stay legible. */
const DEEPEST_SHADE = 50;

export function Heatmaps({ heatmaps }: { heatmaps: readonly Heatmap[] }): VNode {
  const filled = heatmaps.filter(({ rows }) => rows.length > 0);
  return (
    <Section
      title="Where the recorded agent failed"
      hint="The agent's own calls in the train split, against gold where there is any. These are not the graph's misses."
    >
      {filled.length === 0 && <p>No call of the train split failed.</p>}
      <div class="panels wide">
        {filled.map((heatmap) => (
          <HeatTable key={heatmap.title} heatmap={heatmap} />
        ))}
      </div>
    </Section>
  );
}

function HeatTable({ heatmap: { title, rows, columns, counts } }: { heatmap: Heatmap }): VNode {
  const [shown, more] = usePaged(rows, LINES_LISTED);
  const most = counts.flat().reduce((a, b) => Math.max(a, b), 1);
  const shade = (count: number): string =>
    `color-mix(in srgb, var(--bad) ${(count / most) * DEEPEST_SHADE}%, var(--well))`;
  return (
    <div>
      <h3>{title}</h3>
      <table class="heat" aria-label={title}>
        <thead>
          <tr>
            <td />
            {columns.map((column) => (
              <th key={column}>{column.replaceAll("_", " ")}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((name, position) => (
            <tr key={name}>
              <th>
                <Name text={name} />
              </th>
              {counts[position]?.map((count, column) => (
                <td key={column} style={{ background: shade(count) }}>
                  {count || ""}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </div>
  );
}
