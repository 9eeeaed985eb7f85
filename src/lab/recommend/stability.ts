import { CORE_ROLES } from "../../graph/roles.js";
import type { Capability, RecommendedNode } from "../../graph/schema.js";
import { rounded } from "../../stats/numbers.js";
import { seededRandom } from "../../stats/random.js";
import { groupBy, sum } from "../../support/collections.js";
import type { TrainSet } from "../dataset.js";
import { summariser } from "../report/report.js";
import type { DatasetReport } from "../report/schema.js";
import { inferCapabilities } from "./capabilities.js";

type Summary = DatasetReport["summary"];
type Weighed = Capability & Required<Pick<RecommendedNode, "stability" | "doubtful">>;

const RESAMPLES = 200;
const SEED = 1;
/** A role is surely needed, or surely not, when all but this share of the resamples agree. */
const DISSENT = 0.05;
/** Seeing no setback proves little while a rate at the threshold would show none this often. */
const CHANCE_OF_NONE = 0.2;

/** Each role's signal, with how well it holds when the train tasks are drawn again, with replacement. */
export function weighCapabilities(report: DatasetReport, train: TrainSet): Weighed[] {
  const tasks = [...groupBy(train.conversations, ({ taskId }) => taskId).values()].map(summariser(train));
  const random = seededRandom(SEED);
  const resamples = Array.from({ length: RESAMPLES }, () => {
    const drawn = tasks.map(() => tasks[Math.floor(random() * tasks.length)] as Summary);
    return inferCapabilities({ topology: report.topology, summary: total(drawn) });
  });
  return inferCapabilities(report).map((capability, at) => {
    const { role, threshold } = capability;
    if (CORE_ROLES.includes(role)) return { ...capability, stability: 1, doubtful: false };
    const stability = rounded(resamples.filter((signals) => (signals[at]?.value ?? 0) >= threshold).length / RESAMPLES);
    // No resample can show an event that train happens to lack, and setbacks alone are that rare.
    const isTooSmall = role === "learn" && (1 - threshold) ** tasks.length > CHANCE_OF_NONE;
    return { ...capability, stability, doubtful: stability < 1 - DISSENT && (stability > DISSENT || isTooSmall) };
  });
}

/** A doubtful role is always kept, so that the seed of the split doesn't decide. */
export function isKept({ stability, doubtful }: Weighed): boolean {
  return doubtful || stability > DISSENT;
}

function total(summaries: readonly Summary[]): Summary {
  const names = Object.keys(summaries[0] ?? {}) as (keyof Summary)[];
  return Object.fromEntries(names.map((name) => [name, sum(summaries.map((each) => each[name] ?? 0))])) as Summary;
}
