import type { RunRow, SearchWords } from "../../src/render/page/data.js";
import type { Route } from "../parts/route.js";
import { allReviews, reviewKey } from "../review/reviews.js";

const RISK_ORDER = { low: 0, medium: 1, high: 2 };
const byText = new Intl.Collator("en", { numeric: true }).compare;

const ORDERS = {
  run: (a, b) => byText(a.name, b.name),
  status: (a, b) => byText(a.status, b.status),
  cause: (a, b) => Number(!a.cause) - Number(!b.cause) || byText(a.cause ?? "", b.cause ?? ""),
  blame: (a, b) => Number(!a.blame) - Number(!b.blame) || byText(a.blame ?? "", b.blame ?? ""),
  risk: (a, b) => RISK_ORDER[a.risk] - RISK_ORDER[b.risk],
  score: (a, b) => a.score - b.score,
  steps: (a, b) => a.steps - b.steps,
} satisfies Record<string, (a: RunRow, b: RunRow) => number>;

export type Column = keyof typeof ORDERS;

/** These are most wanted from the top down. */
export const FALLING: readonly Column[] = ["risk", "score", "steps"];

const KEYS = ["q", "status", "cause", "graded", "blame", "risk", "finding", "task", "tests", "review"];
export const NO_FILTER = Object.fromEntries(KEYS.map((key) => [key, null]));

export function isFiltered(route: Route): boolean {
  return KEYS.some((key) => route[key]);
}

/** What the address asks for that no run has. */
export function unknownFilters(runs: readonly RunRow[], route: Route): string[] {
  const isKnown = (key: string): boolean => selectRuns(runs, { [key]: route[key] }).length > 0;
  return ["status", "cause", "graded", "blame", "risk", "finding", "task"].filter((key) => route[key] && !isKnown(key));
}

/** The runs that the address asks for, in its order. `sort=-steps` descends. */
export function selectRuns(runs: readonly RunRow[], route: Route, did: SearchWords = {}): RunRow[] {
  const reviews = route.review ? allReviews() : {};
  const words = (route.q ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  const hasWords = (run: RunRow): boolean => {
    const text = [run.name, run.cause, run.explanation, run.opinion, run.task, did[run.dir], ...run.findings]
      .join(" ")
      .toLowerCase();
    return words.every((word) => text.includes(word));
  };
  const selected = runs.filter(
    (run) =>
      (["status", "cause", "graded", "blame", "risk"] as const).every(
        (key) => !route[key] || route[key] === run[key],
      ) &&
      (!route.finding || run.findings.includes(route.finding)) &&
      (!route.task || run.task_id === route.task) &&
      (!route.tests || run.changedTests) &&
      (!route.review || route.review === (reviews[reviewKey(run)]?.verdict ?? "none")) &&
      (words.length === 0 || hasWords(run)),
  );
  const column = route.sort?.replace(/^-/, "") ?? "";
  if (!Object.hasOwn(ORDERS, column)) return selected;
  const direction = route.sort === column ? 1 : -1;
  return selected.sort((a, b) => direction * ORDERS[column as Column](a, b));
}

export function rowOf(
  runs: readonly RunRow[],
  named: { source_path: string; id: string } | null | undefined,
): RunRow | undefined {
  return runs.find(({ file, id }) => file === named?.source_path && id === named.id);
}
