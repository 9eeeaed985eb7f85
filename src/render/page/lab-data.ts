import type { Role } from "../../graph/roles.js";
import type { CrossValidation, FrozenGraph } from "../../graph/schema.js";
import type { Split } from "../../lab/convert/schema.js";
import type { Rank } from "../../lab/evaluate/ranks.js";
import type { Evaluation, Metric, Outcome, RowOutcome, Scope } from "../../lab/evaluate/schema.js";
import type { Heatmap } from "../../lab/report/schema.js";
import type { TraceEvent } from "../../trace/events.js";

/** A line of the lab's list of rows. */
export interface LabRow {
  index: number;
  split: Split;
  task: string;
  /** The first call's. */
  tool: string;
  /** The script that holds its `LabPart`. */
  script: string;
  /** By variant, for those that missed. */
  misses: Partial<Record<string, Miss>>;
  /** By variant: the arguments that were not right for the first call's tool. Another of the row's calls may still be. */
  faults: Partial<Record<string, string[]>>;
}

export interface Miss {
  /** The tool that it picked, where that was wrong. */
  tool: string | null;
  /** The arguments that were not right, once it was given the tool. */
  fields: string[];
  /** Whether readiness held back a call that was right. */
  held: boolean;
  /** Whether a call to the model failed, which makes a miss of any answer. */
  unanswered: boolean;
}

export interface LabPaths {
  outDir: string;
  graph?: string;
}

export interface LabData {
  view: "lab";
  /** The names of the input files. */
  sources: string[];
  graph: Pick<FrozenGraph, "nodes" | "edges" | "omitted" | "confidence">;
  /** Null when the nodes' worth could not be measured. */
  folds: number | null;
  evaluation: Evaluation;
  /** Each field's misses on the train rows, with their tasks held out in turn. The graph's advice rests on these. */
  heldOutFields: CrossValidation["fields"];
  /** What `lab explain` needs, from the page's own folder. */
  paths: LabPaths;
  /** The split that says most about unseen tasks. */
  headline: Scope;
  caveats: (string | false)[];
  meanings: Record<Metric, string>;
  /** The variants with no stub and no oracle, which are broken down by tool, field and row. */
  variants: string[];
  heatmaps: Heatmap[];
  rows: LabRow[];
}

/** One variant's way through a row. */
export interface RowPassage {
  outcome: Outcome;
  ranks: Rank[];
  /** What each node wrote. Empty for a variant that can't be run again for free. */
  nodes: { role: Role; lines: string[] }[];
}

export interface RowDetail
  extends Pick<RowOutcome, "simulation_id" | "source" | "message_index" | "expected_calls" | "right_calls"> {
  /** Its context is the first `seen` events of this one of the part's conversations. */
  conversation: number;
  seen: number;
  passages: Partial<Record<string, RowPassage>>;
}

/** The rows of some conversations, by their index, loaded when one of them is opened. */
export interface LabPart {
  conversations: (readonly TraceEvent[])[];
  rows: Partial<Record<number, RowDetail>>;
}
