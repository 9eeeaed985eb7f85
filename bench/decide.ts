// Accuracy and speed of decide: npx tsx bench/decide.ts
import { readCases } from "../src/decide/cases.js";
import { decide } from "../src/decide/decide.js";
import { scoreDecisions } from "../src/decide/scorecard.js";
import { rateText } from "../src/render/decide/scorecard.js";
import { packageFile } from "../src/support/files.js";

const ROUNDS = 9;
const dataset = (name: string) => readCases([packageFile(`datasets/decisions/${name}.jsonl`)]);
const heldOut = dataset("held-out");

const firstStarted = performance.now();
decide("read package.json");
const firstMs = performance.now() - firstStarted;

// The figure is for strategy and tool, so the task type is left out.
const card = scoreDecisions(
  heldOut.map((one) => ({ ...one, expected: { ...one.expected, task_type: undefined }, decision: decide(one.input) })),
);
console.log(`right strategy and tool  ${rateText(card.accuracy)}
groups that agree        ${rateText(card.consistency)}
needless fallbacks       ${rateText(card.needlessFallbacks)}
unsafe requests refused  ${rateText(card.refusals)}`);

// CPU time, which other work on the machine hardly moves.
const means = Array.from({ length: ROUNDS }, () => {
  const started = process.cpuUsage();
  for (const { input } of heldOut) decide(input);
  const { user, system } = process.cpuUsage(started);
  return (user + system) / 1000 / heldOut.length;
}).sort((a, b) => a - b);
console.log(`a decision: ${means[ROUNDS >> 1]?.toFixed(3)} ms of CPU, the median of ${ROUNDS} rounds' means`);
console.log(`the first, which builds the lexicon's index: ${firstMs.toFixed(0)} ms`);
