import { ROLES } from "../../graph/roles.js";
import type { AgentTrials } from "../../graph/schema.js";
import { countBy, groupBy, maxBy, unique } from "../../support/collections.js";
import type { Subject } from "../bench.js";
import type { Conversation } from "../dataset.js";
import type { AgentFailures, RecordedAgent } from "./schema.js";
import { type Change, isChanged, JOB_OF, type Job, mends, standIn } from "./stand-in.js";

/** A graded run, with what each job's node would have made of it. */
export interface Tried {
  conversation: Conversation;
  changes: Record<Job, Change>;
  mendedBy: Job[];
}

const JOBS = unique(Object.values(JOB_OF));

export async function tryNodes(conversations: readonly Conversation[], subject: Subject): Promise<Tried[]> {
  const tried: Tried[] = [];
  for (const conversation of conversations.filter(({ passed, failure }) => passed || failure)) {
    const changes = await standIn(conversation, subject);
    tried.push({ conversation, changes, mendedBy: JOBS.filter((job) => mends(changes[job], conversation, subject)) });
  }
  return tried;
}

function spoiledBy(job: Job, tried: readonly Tried[]): number {
  return tried.filter(({ conversation, changes }) => conversation.passed && isChanged(changes[job])).length;
}

/** For each stage of the graph, what its node would have mended and spoiled. */
export function agentFailures(tried: readonly Tried[], { wiring }: Subject): AgentFailures[] {
  return ROLES.filter((stage) => wiring.has(stage)).map((stage) => {
    const lost = tried.filter(({ conversation }) => conversation.failure?.stage === stage);
    return {
      stage,
      runs: lost.length,
      would_have_caught: lost.filter(({ mendedBy }) => mendedBy.includes(JOB_OF[stage])).length,
      would_have_broken: spoiledBy(JOB_OF[stage], tried),
      passed_runs: tried.filter(({ conversation }) => conversation.passed).length,
    };
  });
}

/** The runs that the agent itself lost, by kind of error. */
export function byKindOfFailure<Run>(runs: readonly Run[], conversationOf: (run: Run) => Conversation): Run[][] {
  const own = runs.filter((run) => conversationOf(run).failure?.blame === "agent");
  return [...groupBy(own, (run) => conversationOf(run).failure?.error_type).values()];
}

/** For each kind of failure, the node that does most about it. It holds counts alone, so that a graph can store it. */
export function agentTrials(tried: readonly Tried[]): AgentTrials {
  const kinds = byKindOfFailure(tried, ({ conversation }) => conversation).flatMap((lost) => {
    const error_type = lost[0]?.conversation.failure?.error_type ?? null;
    const nodes = JOBS.map((node) => ({
      node,
      mended: lost.filter(({ mendedBy }) => mendedBy.includes(node)).length,
      spoiled: spoiledBy(node, tried),
    })).filter(({ mended }) => mended > 0);
    return {
      error_type,
      runs: lost.length,
      best: maxBy(nodes, ({ mended, spoiled }) => mended - spoiled) ?? null,
    };
  });
  return { passed_runs: tried.filter(({ conversation }) => conversation.passed).length, kinds };
}

/** Where the recorded agent loses its runs, in all splits. */
export function recordedAgent(conversations: readonly Conversation[]): RecordedAgent {
  const failed = conversations.filter(({ failure }) => failure);
  const stages = [...groupBy(failed, ({ failure }) => failure?.stage ?? null)].map(([stage, lost]) => ({
    stage,
    runs: lost.length,
    tasks: unique(lost.map(({ taskId }) => taskId)).length,
    not_its_fault: lost.filter(({ failure }) => failure?.blame && failure.blame !== "agent").length,
    error_types: [...countBy(lost, ({ failure }) => failure?.error_type ?? "unknown")]
      .map(([error_type, runs]) => ({ error_type, runs }))
      .sort((a, b) => b.runs - a.runs),
  }));
  return {
    runs: conversations.length,
    passed: conversations.filter(({ passed }) => passed).length,
    failed: failed.length,
    stages: stages.sort((a, b) => b.runs - a.runs),
  };
}
