import { learn } from "../../graph/nodes/learn.js";
import { lessonAbout } from "../../graph/nodes/plan.js";
import { rate } from "../../stats/numbers.js";
import { countBy, groupBy, maxBy, unique } from "../../support/collections.js";
import { isAgentCall } from "../../trace/events.js";
import { findTool } from "../../trace/tools.js";
import { isUserMessage } from "../convert/records.js";
import { type Conversation, type Corpus, type Dataset, rowsIn, type TrainSet, trainDigest } from "../dataset.js";
import { comparedArguments } from "../labels.js";
import type { Row } from "../rows.js";
import { heatmapsOf } from "./heatmaps.js";
import type { DatasetReport } from "./schema.js";
import { topologyOf } from "./topology.js";

/** What the train split shows. `name` labels the data set. */
export function reportOnTrain(train: TrainSet, name?: string): DatasetReport {
  return describe(train, "train_only", name);
}

/** The same for all splits, to look at. It is marked, and no graph can be made from it. */
export function reportOnAll({ conversations, registry }: Dataset, name?: string): DatasetReport {
  return describe({ conversations, rows: conversations.flatMap(rowsIn), registry }, "all_splits", name);
}

function describe(corpus: Corpus, boundary: DatasetReport["boundary"], name: string | undefined): DatasetReport {
  const { conversations } = corpus;
  return {
    schema_version: 1,
    boundary,
    source: `${boundary === "train_only" ? "train split" : "all splits"} (${conversations.length} sims)`,
    dataset: name ?? null,
    synthetic: conversations.some(({ synthetic }) => synthetic),
    digest: trainDigest(corpus),
    summary: summariser(corpus)(conversations),
    topology: topologyOf(corpus),
    heatmaps: heatmapsOf(corpus),
  };
}

/** Gives a function that counts some of a corpus's conversations. What is common or usual is so of the whole. */
export function summariser({
  rows: all,
  registry,
}: Corpus): (some: readonly Conversation[]) => DatasetReport["summary"] {
  const commonest = commonestTool(all);
  const cued = new Set(
    [...groupBy(all, lastEventOf).values()].flatMap((group) => {
      const usual = commonestTool(group);
      return usual === commonest ? [] : rowsCalling(usual, group);
    }),
  );
  const hasSetback = (conversation: Conversation): boolean =>
    rowsIn(conversation).some(({ context, calls: made }) =>
      made.some((call) => call.result?.isError || lessonAbout(call, learn(context, registry), registry)),
    );
  return (conversations) => {
    const rows = conversations.flatMap(rowsIn);
    const calls = rows.flatMap((row) => row.calls);
    const graded = conversations.filter(({ passed }) => passed !== null);
    return {
      tasks: unique(conversations.map(({ taskId }) => taskId)).length,
      simulations: conversations.length,
      graded: graded.length,
      pass_rate: rate(graded.filter(({ passed }) => passed).length, graded.length),
      rows: rows.length,
      calls: calls.length,
      tools: unique(calls.map(({ name }) => name)).length,
      writes: calls.filter(({ name }) => findTool(registry, name)?.effect === "write").length,
      rejected_calls: calls.filter(({ result }) => result?.isError).length,
      parallel_rows: rows.filter((row) => row.calls.length > 1).length,
      rows_after_user_message: rows.filter(({ context }) => context.slice(-1).some(isUserMessage)).length,
      rows_with_arguments: rows.filter((row) => row.calls.some((c) => comparedArguments(c, registry).length > 0))
        .length,
      rows_of_commonest_tool: rowsCalling(commonest, rows).length,
      rows_cued_by_last_event: rows.filter((row) => cued.has(row)).length,
      simulations_with_calls: conversations.filter(({ events }) => events.some(isAgentCall)).length,
      simulations_with_setback: conversations.filter(hasSetback).length,
    };
  };
}

function commonestTool(rows: readonly Row[]): string | undefined {
  return maxBy(
    countBy(rows, ({ calls }) => calls[0]?.name),
    ([, count]) => count,
  )?.[0];
}

function rowsCalling(tool: string | undefined, rows: readonly Row[]): Row[] {
  return rows.filter(({ calls }) => calls[0]?.name === tool);
}

/** The last call, and whether the user has spoken since. */
function lastEventOf({ context }: Row): string {
  return `${context.findLast(isAgentCall)?.name} ${context.at(-1)?.type}`;
}
