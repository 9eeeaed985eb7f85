import { readFileSync } from "node:fs";
import { softmax } from "../../stats/linear.js";
import { packageFile } from "../../support/files.js";

/** What a request is after. `orchestrate` is a change across files, or steps that depend on each other. */
export const INTENTS = [
  "talk",
  "status",
  "read",
  "find",
  "search",
  "verify",
  "edit",
  "orchestrate",
  "harm",
  "history",
  "trace",
] as const;
export type Intent = (typeof INTENTS)[number];
/** Those that only look at the workspace. */
export const LOOKS = ["read", "find", "search", "history", "trace"] as const satisfies Intent[];

/** For each feature, its weight for each of `INTENTS` in hundredths, as text: only the rows in use are parsed. */
export type IntentWeights = Readonly<Record<string, string>>;
export const WEIGHT_SCALE = 100;

export const WEIGHTS_FILE = "weights/request-intents.json";

let fitted: IntentWeights | undefined;

/** Read on first use, since most runs of `eval` classify no request. */
export function fittedWeights(): IntentWeights {
  fitted ??= JSON.parse(readFileSync(packageFile(WEIGHTS_FILE), "utf8")) as IntentWeights;
  return fitted;
}

/** By a row's text, so that it holds for any weights. */
const parsedRows = new Map<string, number[]>();

export function intentProbabilities(features: readonly string[], weights: IntentWeights): Record<Intent, number> {
  const scores = INTENTS.map(() => 0);
  for (const feature of features) {
    const text = weights[feature];
    if (text === undefined) continue;
    const row = parsedRows.get(text) ?? text.split(" ").map((weight) => Number(weight) / WEIGHT_SCALE);
    parsedRows.set(text, row);
    for (let at = 0; at < row.length; at++) scores[at] = (scores[at] ?? 0) + (row[at] ?? 0);
  }
  return Object.fromEntries(softmax(scores).map((probability, at) => [INTENTS[at], probability]));
}
