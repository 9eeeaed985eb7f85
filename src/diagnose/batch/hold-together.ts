import type { Facts } from "../../rules/facts.js";
import { groupBy, maxBy } from "../../support/collections.js";
import type { RunResult } from "../result.js";
import type { Incident } from "../waste/incidents.js";
import { agreementOf, argumentOrders, talkDifference, typicalOf } from "./agreement.js";
import { type CodeSketch, codeDifference, codeSketchOf } from "./code-sketch.js";
import type { BatchEvidence } from "./evidence.js";
import { normsOf } from "./norms.js";
import { type TalkSketch, talkSketchOf } from "./talk-sketch.js";

/** What is kept of a graded run once its trace is dropped. Its size has a fixed limit. */
export interface Sketch {
  code?: CodeSketch;
  talk?: TalkSketch;
  hasGold?: boolean;
  /** For `waste` and the report page. */
  incidents?: Incident[];
  cwd?: string;
}

export type SketchedRun = Sketch & { result: RunResult };

const MOST_PEERS = 12;
const FEWEST_GOOD_RUNS = 5;

export function sketchOf({ kind, run, workspace, conversation, gold, outcome }: Facts): Sketch {
  if (typeof outcome?.grade?.passed !== "boolean") return {};
  if (kind === "coding") return workspace && run.taskId !== undefined ? { code: codeSketchOf(workspace) } : {};
  return { talk: conversation && talkSketchOf(conversation, gold !== undefined), hasGold: gold !== undefined };
}

/** What the other runs say of each failed run, where they say anything. */
export function evidenceAmong(runs: readonly SketchedRun[]): Map<RunResult, BatchEvidence> {
  const evidence = new Map<RunResult, BatchEvidence>();
  for (const ofDomain of groupBy(runs, ({ result }) => result.domain).values()) {
    const good = ofDomain.filter(({ result }) => result.verified_pass);
    const bad = ofDomain.filter(({ result }) => result.verified_pass === false && !result.excluded);
    const byTask = groupBy(good, ({ result }) => result.task_id);
    const [goodTalks = [], badTalks = []] = [good, bad].map((some) =>
      some.flatMap(({ talk, hasGold }) => (talk && !hasGold ? talk : [])),
    );
    const normsFor =
      goodTalks.length >= FEWEST_GOOD_RUNS && badTalks.length > 0 ? normsOf(goodTalks, badTalks) : undefined;
    const orders = argumentOrders(goodTalks);
    for (const run of bad) {
      const peers = run.result.task_id === null ? [] : (byTask.get(run.result.task_id) ?? []);
      const found = fromPeers(run, peers.slice(0, MOST_PEERS), orders);
      const norms = !found && run.talk && !run.hasGold ? normsFor?.(run.talk) : undefined;
      if (found || norms) evidence.set(run.result, found ?? { norms });
    }
  }
  return evidence;
}

function fromPeers(
  { code, talk, hasGold, result }: SketchedRun,
  peers: readonly SketchedRun[],
  orders: ReadonlyMap<string, string[]>,
): BatchEvidence | undefined {
  const named = ({ result: { source_path, id } }: SketchedRun, difference: string): BatchEvidence => ({
    peer: { source_path, id, difference },
  });
  if (code) {
    const closest = maxBy(
      peers,
      (peer) => Number(Boolean(peer.code?.changed.length)) * 2 + Number(peer.result.model === result.model),
    );
    return closest?.code && named(closest, codeDifference(code, closest.code));
  }
  const typical = typicalOf(peers.filter((peer) => peer.talk));
  if (!talk || !typical?.talk) return undefined;
  const agreed = hasGold
    ? undefined
    : agreementOf(
        talk,
        typical.talk,
        peers.flatMap((peer) => peer.talk ?? []),
        orders,
      );
  return { ...named(typical, talkDifference(talk, typical.talk)), agreed };
}
