import type { VNode } from "preact";
import type { LabRow } from "../../src/render/page/lab-data.js";
import { counted, plainText } from "../../src/support/text.js";
import { Badge, Name, usePaged } from "../parts/basics.js";
import { useLineKeys } from "../parts/keys.js";
import { linkTo, opens, type Route } from "../parts/route.js";
import { missText, type Slice, variantWords } from "./slice.js";

const ROWS_LISTED = 15;

interface RowListProps {
  rows: readonly LabRow[];
  slice: Slice;
  route: Route;
  unit: string;
  /** The row that the reader has come back from. */
  last: string | undefined;
}

export function RowList({ rows, slice, route, unit, last }: RowListProps): VNode {
  const [shown, more] = usePaged(
    rows,
    ROWS_LISTED,
    "rows",
    rows.findIndex(({ index }) => String(index) === last),
  );
  useLineKeys();
  const missed = rows.filter(({ misses }) => misses[slice.variant]).length;
  return (
    <section id="rows" aria-label="Rows">
      <h2>Rows, misses first</h2>
      <p class="hint" role="status">
        {counted(rows.length, "row")} of {slice.split}
        {route.tool && ` that call ${route.tool}`}
        {route.field && ` and miss ${route.field}`}: {missed} missed with {variantWords(slice.variant)}.{" "}
        {(route.tool || route.field) && <a href={linkTo({ tool: null, field: null })}>Clear</a>}
      </p>
      <table class="list runs rows">
        <thead>
          <tr>
            <th>Row</th>
            <th>Result</th>
            <th>The agent called</th>
            <th>The graph</th>
          </tr>
        </thead>
        <tbody>
          {shown.map(({ index, task, tool, misses: { [slice.variant]: miss } }) => (
            <tr key={index} onClick={opens({ row: index })}>
              <td class="run">
                <a data-line={index} href={linkTo({ row: index })}>
                  row {index}
                </a>{" "}
                <small>
                  {unit} {plainText(task)}
                </small>
              </td>
              <td>
                <Badge tone={miss ? "bad" : "good"}>{miss ? "missed" : "right"}</Badge>
              </td>
              <td class="tool">
                <Name text={tool} />
              </td>
              <td class="miss">{miss && <Name text={missText(miss)} />}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </section>
  );
}
