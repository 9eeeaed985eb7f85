import type { AgentTrials } from "../../graph/schema.js";
import type { Tally } from "../../stats/intervals.js";
import { precise } from "../../stats/numbers.js";
import { pairedDifference } from "../../stats/paired.js";
import { groupBy, largestGroup, unique } from "../../support/collections.js";
import { counted } from "../../support/text.js";
import { placedRows } from "../convert/records.js";
import type { Failure } from "../convert/schema.js";
import type { Conversation, Dataset } from "../dataset.js";
import type { AgentAdvice } from "./schema.js";
import { byKindOfFailure } from "./stages.js";

const MOST_ADVICE = 6;
const ROWS_TO_READ = 3;

const TAKES_OVER: Record<string, string> = {
  reason: "pick the tool of each write",
  grounding: "fill the arguments of each write",
  readiness: "hold back a write that lacks consent",
  plan: "act where the agent only talks or hands off",
  learn: "hold back a repeated write",
};

/** What to change in the recorded agent, by the train runs that each kind of its own failures loses. */
export function agentAdvice({ conversations, manifest }: Dataset, trials: AgentTrials | undefined): AgentAdvice[] {
  const train = conversations.filter(({ split, passed, failure }) => split === "train" && (passed || failure));
  const kinds = byKindOfFailure(train, (conversation) => conversation)
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_ADVICE);
  const rowsOf = groupBy(placedRows(conversations), ({ conversation }) => conversation);
  const nearestRow = (conversation: Conversation): number[] => {
    const rows = rowsOf.get(conversation) ?? [];
    const critical = conversation.failure?.message_index ?? Number.POSITIVE_INFINITY;
    const tool = conversation.failure?.faulty_call?.split("(")[0];
    const later = rows.filter(({ row }) => row.messageIndex >= critical);
    const found = later.find(({ row }) => row.calls.some(({ name }) => name === tool)) ?? later[0] ?? rows.at(-1);
    return found ? [found.index] : [];
  };
  return kinds.map((lost, place) => {
    const failures = lost.map(({ failure }) => failure as Failure);
    const { stage, error_type } = largestGroup(failures, (failure) => failure.stage)[0] as Failure;
    const ofTasks = [...groupBy(lost, ({ taskId }) => taskId).values()];
    const calls = largestGroup(failures, ({ faulty_call }) => faulty_call?.replace(/,.*/, ")"));
    const call = calls.length > 1 && calls[0]?.faulty_call?.replace(/,.*/, ")").replace("()", "");
    const where = manifest.unit === "task" ? ` of ${counted(ofTasks.length, "task")}` : "";
    const trial = trials?.kinds.find((kind) => kind.error_type === error_type);
    const best = trial?.runs === lost.length ? trial.best : undefined;
    const node = best
      ? {
          role: best.node,
          mended: best.mended,
          spoiled: best.spoiled,
          gain: precise((best.mended - best.spoiled) / train.length),
        }
      : null;
    const most_gain = precise(lost.length / train.length);
    const repair = largestGroup(failures, (failure) => failure.repair)[0]?.repair ?? "Read these runs.";
    const previous = kinds[place - 1];
    return {
      stage,
      error_type,
      runs: lost.length,
      tasks: ofTasks.length,
      problem: `${error_type ?? "unexplained failure"}${stage ? `, mostly at ${stage}` : ""}: ${counted(lost.length, "train run")}${where}${call ? `, ${calls.length} of them in ${call}` : ""}`,
      change:
        node && node.gain > 0 ? `Let the frozen ${node.role} node ${TAKES_OVER[node.role]}. Or: ${repair}` : repair,
      most_gain,
      node,
      evidence: `Mending all would gain ${points(most_gain)}. ${nodeEvidence(node, best === null, trials?.passed_runs ?? 0)}`,
      rows: unique(ofTasks.flatMap(([first]) => nearestRow(first as Conversation))).slice(0, ROWS_TO_READ),
      ties_with_previous: previous !== undefined && isTie(previous, lost, train),
    };
  });
}

function nodeEvidence(node: AgentAdvice["node"], isMeasured: boolean, passed: number): string {
  if (!node)
    return isMeasured
      ? "No frozen node mends any, so test your change with `cases run`."
      : "No node was tried on them.";
  const net = node.gain > 0 ? `a net gain of ${points(node.gain)}` : "so don't let it overrule the agent";
  return `In the agent's place, the ${node.role} node mends ${node.mended} and spoils ${node.spoiled} of ${counted(passed, "good run")}, ${net}.`;
}

function isTie(first: readonly Conversation[], second: readonly Conversation[], all: readonly Conversation[]): boolean {
  const pairs = [...groupBy(all, ({ taskId }) => taskId).values()].map((runs) => {
    const tally = (lost: readonly Conversation[]): Tally => ({
      hits: runs.filter((run) => lost.includes(run)).length,
      total: runs.length,
    });
    return { baseline: tally(second), candidate: tally(first) };
  });
  return pairedDifference(pairs).interval[0] <= 0;
}

export function points(share: number): string {
  return `${(share * 100).toFixed(1)} points`;
}
