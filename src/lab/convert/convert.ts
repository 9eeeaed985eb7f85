import { basename } from "node:path";
import { visibleToAgent } from "../../graph/context.js";
import { countBy, groupBy, sum, unique } from "../../support/collections.js";
import { TraceAgentError } from "../../support/errors.js";
import { canonicalJson } from "../../support/json.js";
import { compareText, counted } from "../../support/text.js";
import { isAgentCall } from "../../trace/events.js";
import type { Gold, Trace } from "../../trace/trace.js";
import { diagnoseFailures } from "../agent/failure.js";
import type { Conversation, Dataset } from "../dataset.js";
import { profileTasks } from "../split/profile.js";
import { type Ratio, splitTasks } from "../split/split.js";
import { buildRegistry, type DeclaredTools } from "./registry.js";
import type { Split } from "./schema.js";
import { asStored, identityOf } from "./stored.js";

export interface ConvertOptions {
  /** The shares of train, dev and test (0.6, 0.2, 0.2). */
  ratio?: Ratio;
  /** Decides the split (42). */
  seed?: number;
  /** The domain to keep, when the traces have several. */
  domain?: string;
  /** By default, the schemas that the train traces recorded, and else what their calls show. */
  tools?: DeclaredTools;
  onWarning?: (message: string) => void;
}

export const DEFAULT_RATIO: Ratio = [0.6, 0.2, 0.2];
export const DEFAULT_SEED = 42;
const NAMED_IN_A_MESSAGE = 5;

/** Splits traces by task, and keeps what the lab needs of each. */
export function convertTraces(input: readonly Trace[], options: ConvertOptions = {}): Dataset {
  const { ratio = DEFAULT_RATIO, seed = DEFAULT_SEED, onWarning = () => {} } = options;
  checkRatio(ratio);
  const traces = ofOneDomain(input, options.domain);
  const path = listed(unique(traces.map(({ sourcePath }) => sourcePath)));
  const unit = traces.some(({ taskId }) => taskId !== undefined) ? "task" : "conversation";
  if (!traces.some(({ events }) => events.some(isAgentCall))) {
    throw new TraceAgentError("the agent calls no tool in it", { path, remedy: "The lab needs tool-calling traces." });
  }

  const tasks = groupByTask(traces);
  const needed = ratio.filter((share) => share > 0).length;
  if (tasks.size < needed) {
    throw new TraceAgentError(`too few ${unit}s to split: it has ${tasks.size}, and this ratio needs ${needed}`, {
      path,
      remedy: `Add ${unit}s, or train on all with --ratio 1,0,0.`,
    });
  }
  const profiles = profileTasks(definitionsOf(tasks, onWarning));
  const splits = splitTasks(profiles, ratio, seed);
  const splitOf = (taskId: string): Split => splits.get(taskId) ?? "train";
  const [recorded = [], heldOut = []] = [true, false].map((isTrain) =>
    [...tasks].flatMap(([id, runs]) => ((splitOf(id) === "train") === isTrain ? runs : [])),
  );
  const failures = diagnoseFailures(recorded, heldOut);
  const conversations = [...tasks].flatMap(([id, runs]) =>
    runs.map((run) => ({ ...conversationOf(run, id, splitOf(id)), failure: failures.get(run) })),
  );
  if (!conversations.some(({ split, events }) => split === "train" && events.some(isAgentCall))) {
    const remedy = "Add traces, or choose another --seed or --ratio.";
    throw new TraceAgentError("the train split has no tool call to learn from", { path, remedy });
  }

  if (unit === "conversation") warnOfTwins(conversations, onWarning);

  return {
    conversations,
    registry: buildRegistry(conversations, options.tools ?? recorded.flatMap((run) => run.toolSchemas ?? [])),
    manifest: {
      schema_version: 1,
      unit,
      seed,
      ratio,
      tasks: [...profiles].map(([id, profile]) => ({ task_id: id, split: splitOf(id), ...profile })),
      assignments: conversations.map(identityOf),
    },
  };
}

function checkRatio(ratio: Ratio): void {
  if (ratio.length === 3 && ratio[0] > 0 && ratio.every((share) => share >= 0) && Math.abs(sum(ratio) - 1) < 0.011)
    return;
  throw new TraceAgentError(`the ratio ${ratio.join(",")} can't be used`, {
    remedy: "Give three shares for train, dev and test that add up to 1, with train above 0, such as 0.6,0.2,0.2.",
  });
}

function ofOneDomain(traces: readonly Trace[], wanted: string | undefined): readonly Trace[] {
  const domainOf = (trace: Trace): string => trace.domain ?? "unknown";
  const counts = [...countBy(traces, domainOf)].sort(([a], [b]) => compareText(a, b));
  const found = counts.map(([name, count]) => `${name} (${counted(count, "simulation")})`).join(", ");
  if (wanted !== undefined) {
    const kept = traces.filter((trace) => domainOf(trace) === wanted);
    if (kept.length > 0) return kept;
    throw new TraceAgentError(`no trace has the domain ${wanted}`, { remedy: `Pick one of ${found}.` });
  }
  if (counts.filter(([name]) => name !== "unknown").length <= 1) return traces;
  throw new TraceAgentError(`one lab is one domain, and the input mixes ${found}`, {
    remedy: "Pick one with --domain.",
  });
}

/** In the order of the ids, so that neither the files' order nor their content moves a task. */
function groupByTask(traces: readonly Trace[]): Map<string, Trace[]> {
  const idCounts = countBy(traces, ({ id }) => id);
  const taken = new Map<string, number>();
  const unitOf = ({ id, taskId }: Trace): string => {
    if (taskId !== undefined || idCounts.get(id) === 1) return taskId ?? id;
    taken.set(id, (taken.get(id) ?? 0) + 1);
    return `${id}#${taken.get(id)}`;
  };
  const ordered = traces.toSorted((a, b) => compareText(a.id, b.id) || compareText(a.model ?? "", b.model ?? ""));
  return new Map([...groupBy(ordered, unitOf)].sort(([a], [b]) => compareText(a, b)));
}

function definitionsOf(tasks: Map<string, Trace[]>, warn: (message: string) => void): Map<string, Gold | undefined> {
  const edited: string[] = [];
  const definitions = [...tasks].map(([id, runs]) => {
    const declared = runs.flatMap(({ declaredGold }) => declaredGold ?? []);
    const versions = new Map(declared.map((gold) => [canonicalJson(gold.actions), gold]));
    if (versions.size > 1) edited.push(id);
    return [id, versions.get([...versions.keys()].sort(compareText)[0] ?? "")] as const;
  });
  if (edited.length > 0) {
    warn(
      `the runs differ on the gold actions of ${counted(edited.length, "task")} (${listed(edited)}); each run is judged by its own`,
    );
  }
  return new Map(definitions);
}

/** Without task ids, one chat logged twice is two units. The split may not rest on content, so it can only be told. */
function warnOfTwins(conversations: readonly Conversation[], warn: (message: string) => void): void {
  const openingOf = ({ events }: Conversation): string => {
    const upToFirstCall = events.slice(0, events.findIndex(isAgentCall) + 1);
    return canonicalJson(upToFirstCall.map((event) => (event.type === "call" ? event.arguments : event.text)));
  };
  const withCalls = conversations.filter(({ events }) => events.some(isAgentCall));
  const trained = new Set(withCalls.filter(({ split }) => split === "train").map(openingOf));
  const twins = withCalls.filter((other) => other.split !== "train" && trained.has(openingOf(other)));
  if (twins.length === 0) return;
  const count = counted(twins.length, "held-out conversation");
  warn(`train has the very same opening as ${count}, which flatters dev and test; remove the repeats`);
}

function conversationOf(trace: Trace, taskId: string, split: Split): Conversation {
  const gold = trace.gold?.actions.filter(({ by }) => by === "agent");
  const isLost = trace.ending.status === "infrastructure";
  return {
    id: trace.id,
    taskId,
    source: basename(trace.sourcePath),
    split,
    synthetic: trace.synthetic ?? false,
    policy: trace.policy,
    events: asStored(trace.events.filter(visibleToAgent)),
    passed: isLost ? null : (trace.grade?.passed ?? null),
    goldActions: gold && !isLost ? gold.map((action) => ({ name: action.name, arguments: action.arguments })) : null,
  };
}

function listed(names: readonly string[]): string {
  const more = names.length - NAMED_IN_A_MESSAGE;
  return names.slice(0, NAMED_IN_A_MESSAGE).join(", ") + (more > 0 ? ` and ${more} more` : "");
}
