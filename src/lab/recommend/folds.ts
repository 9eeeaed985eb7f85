import type { FittedGraph } from "../../graph/schema.js";
import { foldsBy } from "../../stats/folds.js";
import type { Conversation, TrainSet } from "../dataset.js";
import { type Row, spokenTurnsOf, type Turn } from "../rows.js";

/** The turns of some train tasks, or an even sample of them, and a graph fitted on the other tasks. */
export interface Fold {
  graph: FittedGraph;
  conversations: Conversation[];
  rows: Row[];
  spoken: Turn[];
}

const FOLDS = 3;
/** About this many rows of all folds are measured: more would hardly narrow an interval that is clustered by task. */
const MAX_ROWS = 600;
/** The turns at which the agent spoke are as many as the rows and dearer to run, so one stands for this many. */
export const SPOKEN_STRIDE = 3;

/** None when a single task has all the rows. */
export function foldsOf(train: TrainSet, fit: (rows: readonly Row[]) => FittedGraph): Fold[] {
  const folds = foldsBy(train.rows, ({ taskId }) => taskId, FOLDS);
  if (folds.length < 2) return [];
  const stride = Math.ceil(train.rows.length / MAX_ROWS);
  const foldOf = new Map(folds.flatMap(({ held }, at) => held.map(({ taskId }) => [taskId, at])));
  return folds.map((fold, at) => {
    // A task with no call is in no fold's training, so any fold may hold it.
    const conversations = train.conversations.filter(({ taskId }) => (foldOf.get(taskId) ?? 0) === at);
    return {
      graph: fit(fold.train),
      conversations,
      rows: every(stride, fold.held),
      spoken: every(stride * SPOKEN_STRIDE, conversations.flatMap(spokenTurnsOf)),
    };
  });
}

function every<Item>(step: number, items: readonly Item[]): Item[] {
  return items.filter((_, position) => position % step === 0);
}
