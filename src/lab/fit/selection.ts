import { situationFeatures } from "../../graph/selection/features.js";
import type { SelectionModel } from "../../graph/selection/schema.js";
import { suitability } from "../../graph/selection/suitability.js";
import { type FitOptions, fitScopedRanker } from "../../stats/adagrad.js";
import { decode, type Encoded, encode } from "../../stats/encoded.js";
import { rounded } from "../../stats/numbers.js";
import { unique } from "../../support/collections.js";
import { memo } from "../../support/memo.js";
import { perceptionOf } from "../bench.js";
import type { TrainSet } from "../dataset.js";
import type { Row } from "../rows.js";
import { safeVocabulary } from "./vocabulary.js";

const OPTIONS: FitOptions = { l2: 3, epochs: 6, learningRate: 0.07, minSupport: 3, minWeight: 0.02 };
/** The scope of the weights that all tools share. No tool has this name. */
const SHARED = "";

/** Gives a function that fits tool selection on some of the train rows. Folds share each row's features. */
export function selectionFitter({ conversations, registry }: TrainSet): (rows: readonly Row[]) => SelectionModel {
  const vocabulary = safeVocabulary(conversations.map(({ events }) => events));
  const situations = new Map<Row, Encoded>();
  const situationOf = (row: Row): Encoded =>
    memo(situations, row, () => encode([situationFeatures(perceptionOf(row), vocabulary)]));
  return (rows) => {
    const tools = unique(rows.flatMap(({ calls }) => calls.map(({ name }) => name)));
    const positions = tools.map((tool) => registry.tools.findIndex(({ name }) => name === tool));
    const examples = rows.map((row) => {
      const fits = suitability(perceptionOf(row), registry);
      return {
        features: encode(positions.map((position) => (position < 0 ? [] : decode(fits, position)))),
        scopes: [SHARED],
        common: { features: situationOf(row), scopes: tools },
        right: unique(row.calls.map(({ name }) => tools.indexOf(name))),
        group: row.taskId,
      };
    });
    const weights = fitScopedRanker(examples, OPTIONS);
    const priorOf = (tool: number): number => examples.filter(({ right }) => right.includes(tool)).length / rows.length;
    return {
      tools: tools.map((tool, at) => ({ tool, prior: rounded(priorOf(at)), weights: weights[tool] ?? {} })),
      shared: weights[SHARED] ?? {},
    };
  };
}
