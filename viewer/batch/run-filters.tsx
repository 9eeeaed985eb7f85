import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { CAUSE_NAMES } from "../../src/render/eval/causes.js";
import type { RunRow } from "../../src/render/page/data.js";
import type { FailureCause } from "../../src/rules/finding.js";
import { unique } from "../../src/support/collections.js";
import { counted, oneLine } from "../../src/support/text.js";
import { Choice, Notices } from "../parts/basics.js";
import { downloadCsv } from "../parts/csv.js";
import { useKeys } from "../parts/keys.js";
import { adjust, linkTo, type Route } from "../parts/route.js";
import { allReviews, exportReviews } from "../review/reviews.js";
import { patternText } from "../run/labels.js";
import { isFiltered, NO_FILTER, unknownFilters } from "./select-runs.js";

const EXPORTED = [
  "file",
  "id",
  "task_id",
  "status",
  "cause",
  "blame",
  "risk",
  "score",
  "steps",
  "explanation",
  "task",
] as const;
const REVIEWED: Record<string, string> = { none: "No verdict yet", agree: "You agree", disagree: "You disagree" };

export function RunFilters({
  all,
  runs,
  route,
}: {
  all: readonly RunRow[];
  runs: readonly RunRow[];
  route: Route;
}): VNode {
  const search = useRef<HTMLInputElement>(null);
  useKeys({ "/": () => search.current?.focus() });
  const reviews = Object.keys(allReviews()).length;
  const exportRuns = (): void =>
    downloadCsv("runs.csv", [EXPORTED, ...runs.map((run) => EXPORTED.map((column) => run[column]))]);
  return (
    <>
      <div class="controls">
        <input
          ref={search}
          type="search"
          aria-label="Search runs"
          placeholder="Search tasks, explanations, commands and changed files"
          value={route.q ?? ""}
          onInput={(event) => adjust({ q: event.currentTarget.value })}
          onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
        />
        {(["status", "cause", "blame", "risk"] as const).map((key) => {
          const options = unique(all.flatMap((run) => run[key] ?? []));
          return (
            options.length > 0 && (
              <Choice
                key={key}
                label={`Filter by ${key}`}
                name={key}
                value={route[key]}
                options={options}
                any={`Any ${key}`}
              />
            )
          );
        })}
        {reviews > 0 && (
          <Choice
            label="Filter by review"
            name="review"
            value={route.review}
            options={Object.keys(REVIEWED)}
            wording={(key) => REVIEWED[key] ?? key}
            any="Any review"
          />
        )}
        {all.some(({ changedTests }) => changedTests) && (
          <button
            type="button"
            aria-pressed={Boolean(route.tests)}
            onClick={() => adjust({ tests: route.tests ? null : "changed" })}
          >
            Changed tests
          </button>
        )}
      </div>
      <div class="controls">
        <span class="hint" role="status">
          {runs.length < all.length && `${runs.length} of `}
          {counted(all.length, "run")}
          {route.finding && ` with ${patternText(route.finding)}`}
          {route.graded && `, graded as ${CAUSE_NAMES[route.graded as FailureCause] ?? route.graded}`}
          {route.task && `, of task ${route.task}`}
        </span>
        {isFiltered(route) && <a href={linkTo(NO_FILTER)}>Clear</a>}
        <span class="spacer" />
        <button type="button" class="link" onClick={exportRuns}>
          Export this list as CSV
        </button>
        {reviews > 0 && (
          <button type="button" class="link" onClick={exportReviews}>
            Export {counted(reviews, "review")}
          </button>
        )}
      </div>
      <Notices
        notes={unknownFilters(all, route).map(
          (key) => `No run of this report has the ${key} “${oneLine(route[key] ?? "", 80)}”.`,
        )}
      />
    </>
  );
}
