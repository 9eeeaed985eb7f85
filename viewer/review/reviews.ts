import type { RunStatus } from "../../src/diagnose/grades.js";
import { asObject, tryParseJson } from "../../src/support/json.js";
import { downloadCsv } from "../parts/csv.js";
import { isUnsaved, store, stored } from "../parts/storage.js";

/** What a reader made of one run. */
export interface Review {
  file: string;
  id: string;
  task_id: string | null;
  verdict?: "agree" | "disagree";
  outcome?: "pass" | "fail";
  step?: number;
  cause?: string;
  note?: string;
}

const COLUMNS = ["file", "id", "task_id", "outcome", "verdict", "step", "cause", "note"] as const;
/** All pages on disk may share one storage, so each report has its own key. */
const KEY = `trace-agent reviews of ${location.pathname}`;

export const OUTCOME_OF: Partial<Record<RunStatus, Review["outcome"]>> = { passed: "pass", failed: "fail" };

export function reviewKey({ file, id }: Pick<Review, "file" | "id">): string {
  return JSON.stringify([file, id]);
}

export function allReviews(): Partial<Record<string, Review>> {
  return (asObject(tryParseJson(stored(KEY) ?? "")) ?? {}) as unknown as Record<string, Review>;
}

/** A review that says nothing is dropped. Gives whether the browser has kept it. */
export function saveReview(review: Review): boolean {
  const { verdict, outcome, step, cause, note } = review;
  const isEmpty = !(verdict || outcome || step || cause || note);
  store(KEY, JSON.stringify({ ...allReviews(), [reviewKey(review)]: isEmpty ? undefined : review }));
  return !isUnsaved(KEY);
}

export function exportReviews(): void {
  const rows = Object.values(allReviews()).map((review) => COLUMNS.map((column) => review?.[column]));
  downloadCsv("reviews.csv", [COLUMNS, ...rows]);
}
