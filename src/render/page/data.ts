import type { Comparison } from "../../diagnose/compare/schema.js";
import type { RunStatus } from "../../diagnose/grades.js";
import type { RunEvaluation } from "../../diagnose/result.js";
import type { ReadFailure, Summary } from "../../diagnose/summary.js";
import type { Friction } from "../../diagnose/waste/schema.js";
import type { Blame, FailureCause, Level } from "../../rules/finding.js";
import type { LabData } from "./lab-data.js";

// What a page hands to the viewer. The two are built and written together, so none of this is a stored format.

export const PAGE_FILE = "index.html";
/** In each run's folder of a batch, and beside its page with the words to search. A script, as a page opened from disk may load nothing else. */
export const RUN_DATA_FILE = "page_data.js";
/** Holds such scripts for the lab and for a comparison. */
export const DATA_FOLDER = "page_data";
/** The global that such a script calls with its data. */
export const DATA_CALLBACK = "traceAgentData";
export const DATA_ELEMENT = "report-data";

/** A line of a batch's table. */
export interface RunRow {
  name: string;
  /** Its folder, which is also its address within the page. */
  dir: string;
  file: string;
  id: string;
  status: RunStatus;
  cause: string | null;
  /** Why a grader failed it. */
  graded?: FailureCause;
  changedTests?: true;
  blame: Blame | null;
  risk: Level;
  score: number;
  steps: number;
  task_id: string | null;
  task: string;
  explanation: string;
  /** The patterns that stand open. */
  findings: string[];
  /** What a judging model made of it. */
  opinion?: string;
}

export interface BatchData {
  view: "batch";
  /** The inputs, models and domains, for the heading. */
  about: string[];
  summary: Summary;
  /** A judging model's part, in a sentence. */
  judged: string[];
  /** Those most worth reading first. */
  runs: RunRow[];
  errors: ReadFailure[];
  /** What `waste` finds in the same runs. */
  frictions: Friction[];
}

/** By a run's folder: the words of its commands and of the files that it changed. A batch loads it for a search. */
export type SearchWords = Record<string, string>;

/** A run with what the page alone shows of it. */
export interface PageRun extends RunEvaluation {
  graderOutput?: string;
  finalDiff?: string;
}

export interface RunData {
  view: "run";
  run: PageRun;
}

export const SIDES = ["baseline", "candidate"] as const;
export type Side = (typeof SIDES)[number];

export interface ComparisonData {
  view: "comparison";
  comparison: Comparison;
}

/** The script with one side's run of the task at `position` in `flipped`. */
export function flipScript(position: number, side: Side): string {
  return `${DATA_FOLDER}/${position}-${side}.js`;
}

export type PageData = BatchData | RunData | ComparisonData | LabData;
