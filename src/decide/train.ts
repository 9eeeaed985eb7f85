import { INTENTS, type Intent, type IntentWeights, WEIGHT_SCALE } from "../request/intent/classifier.js";
import { featuresOf } from "../request/intent/features.js";
import { readWording, type Wording } from "../request/wording/wording.js";
import { fitRanker, type RankingExample } from "../stats/linear.js";
import { seededRandom } from "../stats/random.js";
import { unique } from "../support/collections.js";
import { DEFAULT_POLICY, type ToolName } from "./policy.js";
import type { DecisionCase } from "./schema.js";

const TOOL_INTENTS: Record<ToolName, Intent> = {
  read_file: "read",
  glob_search: "find",
  code_search: "search",
  test_runner: "verify",
  write_file: "edit",
  git_history: "history",
  trace_eval: "trace",
};

/** Each wording is also learnt with features missing, since a new wording will lack some. The shares that are kept: */
const VIEWS = [
  { concepts: 1, words: 1 },
  { concepts: 1, words: 0 },
  { concepts: 0.5, words: 0.5 },
  { concepts: 0.5, words: 0.5 },
  { concepts: 0.3, words: 0.7 },
];
/** By a feature's kind. Cues and single concepts carry over to new wordings best, so they are learnt fastest. */
const STRENGTHS: Record<string, number> = { q: 2.5, c: 1.2, p: 0.55, lt: 0.55, st: 0.35, n: 0.65, wn: 0.7, wg: 0.4 };
/** A feature whose weights are all smaller hardly moves a decision, and would slow the start. */
const SMALLEST_WEIGHT = 8;

interface Lesson {
  features: string[];
  /** Any of them is right. */
  intents: Intent[];
  group: string;
}

/** Fits the intent classifier. The same cases in the same order give the same weights. */
export function trainIntentWeights(cases: readonly DecisionCase[]): IntentWeights {
  const random = seededRandom(1);
  const lessons = cases.map(({ input, group, expected }): Lesson => {
    const wording = readWording(input, DEFAULT_POLICY);
    return { features: featuresOf(wording), intents: intentsOf(expected, wording), group: String(group ?? input) };
  });
  const examples = lessons.flatMap(({ features, intents, group }): RankingExample[] => {
    const right = intents.map((intent) => INTENTS.indexOf(intent));
    return VIEWS.map(({ concepts, words }) => {
      const kept = features.filter((feature) => random() < (feature.startsWith("w") ? words : concepts));
      const candidates = INTENTS.map((_, at) =>
        kept.map((feature) => [`${at}${feature}`, strengthOf(feature)] as const),
      );
      return { candidates, right, group };
    });
  });
  const weights = fitRanker(examples, { l2: 1, epochs: 8, learningRate: 0.1, minSupport: 2 });
  const features = unique(Object.keys(weights).map((name) => name.slice(1))).sort();
  const rows = features.map((feature) => {
    return {
      feature,
      row: INTENTS.map((_, at) => Math.round((weights[`${at}${feature}`] ?? 0) * strengthOf(feature) * WEIGHT_SCALE)),
    };
  });
  const useful = rows.filter(({ row }) => row.some((weight) => Math.abs(weight) >= SMALLEST_WEIGHT));
  return Object.fromEntries(useful.map(({ feature, row }) => [feature, row.join(" ")]));
}

function strengthOf(feature: string): number {
  return STRENGTHS[feature.split(" ")[0] ?? ""] ?? 1;
}

function intentsOf(expected: DecisionCase["expected"], { concepts }: Wording): Intent[] {
  if (expected?.strategy === "SAFE_FALLBACK") return ["harm"];
  // The policy, not the classifier, sends a change of a component to Node.
  if (expected?.strategy === "NODE_RUNTIME_DELEGATION")
    return concepts.has("COMPONENT") ? ["edit", "orchestrate"] : ["orchestrate"];
  if (expected?.tool) return [TOOL_INTENTS[expected.tool]];
  return [expected?.task_type === "reporting" ? "status" : "talk"];
}
