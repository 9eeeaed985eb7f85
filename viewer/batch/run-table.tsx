import type { VNode } from "preact";
import { FAILURE_CHANCE } from "../../src/render/eval/wording.js";
import type { RunRow } from "../../src/render/page/data.js";
import { percent } from "../../src/support/text.js";
import { Badge, Name, usePaged } from "../parts/basics.js";
import { useLineKeys } from "../parts/keys.js";
import { adjust, linkTo, opens, type Route } from "../parts/route.js";
import { allReviews, reviewKey } from "../review/reviews.js";
import { RiskBadge, StatusBadge } from "../run/labels.js";
import { RunFilters } from "./run-filters.js";
import { type Column, FALLING } from "./select-runs.js";

const HEADINGS: Record<Column, string> = {
  run: "Run",
  status: "Status",
  cause: "What went wrong",
  blame: "Blame",
  risk: "Worst finding",
  score: FAILURE_CHANCE,
  steps: "Steps",
};
const SCORE_MEANING = "risk_score: estimated from the trace alone, without its grade";

interface RunTableProps {
  all: readonly RunRow[];
  runs: readonly RunRow[];
  route: Route;
  /** The run that the reader has come back from. */
  last: string | undefined;
}

export function RunTable({ all, runs, route, last }: RunTableProps): VNode {
  const [shown, more] = usePaged(
    runs,
    undefined,
    "runs",
    runs.findIndex(({ dir }) => dir === last),
  );
  const reviews = allReviews();
  useLineKeys();
  const hasBlame = all.some(({ blame }) => blame);
  const columns = (Object.keys(HEADINGS) as Column[]).filter((column) => column !== "blame" || hasBlame);
  const heading = (column: Column): VNode => {
    const order = route.sort === column ? "ascending" : route.sort === `-${column}` ? "descending" : undefined;
    return (
      <th key={column} class={column} title={column === "score" ? SCORE_MEANING : undefined} aria-sort={order}>
        <button
          type="button"
          class="link"
          onClick={() =>
            adjust({ sort: order === "ascending" || (!order && FALLING.includes(column)) ? `-${column}` : column })
          }
        >
          {HEADINGS[column]} {order && (order === "ascending" ? "↑" : "↓")}
        </button>
      </th>
    );
  };
  return (
    <section id="runs" aria-label="Runs">
      <h2>Runs</h2>
      <RunFilters all={all} runs={runs} route={route} />
      <table class="list runs">
        <thead>
          <tr>{columns.map(heading)}</tr>
        </thead>
        <tbody>
          {shown.map((run) => (
            <tr key={run.dir} onClick={opens({ run: run.dir })}>
              <td class="run">
                <a data-line={run.dir} href={linkTo({ run: run.dir })}>
                  <Name text={run.name} />
                </a>
                {reviews[reviewKey(run)] && <small> ✎ {reviews[reviewKey(run)]?.verdict ?? "noted"}</small>}
              </td>
              <td class="status">
                <StatusBadge status={run.status} />
              </td>
              <td class="cause">
                {run.cause && <strong>{run.cause}</strong>}
                {run.explanation ? (
                  <span class="clamped">{run.explanation}</span>
                ) : (
                  <span class="clamped task">{run.task && `Task: ${run.task}`}</span>
                )}
                {run.opinion && (
                  <span class="clamped">
                    <Badge>the model</Badge> {run.opinion}
                  </span>
                )}
              </td>
              {hasBlame && <td class="blame">{run.blame}</td>}
              <td class="risk">
                <RiskBadge risk={run.risk} />
              </td>
              <td class="score" title={SCORE_MEANING}>
                {percent(run.score)}
              </td>
              <td class="steps">
                {run.steps}
                <small class="narrow-only"> steps</small>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {runs.length === 0 && <p class="hint">No run matches.</p>}
      {more}
    </section>
  );
}
