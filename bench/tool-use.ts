// The figures of the tool-use diagnosis and of `compare`. `--fit` also rewrites the weights of the risk score.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { analyse } from "../src/diagnose/analyse.js";
import { findDomain } from "../src/domains/registry.js";
import { readJson } from "../src/formats/input/text.js";
import { readTraces } from "../src/formats/read.js";
import { foldsBy } from "../src/stats/folds.js";
import { wilsonInterval } from "../src/stats/intervals.js";
import { binaryExample, fitRanker, probabilityOf, type Weights } from "../src/stats/linear.js";
import { rounded } from "../src/stats/numbers.js";
import { pairedDifference } from "../src/stats/paired.js";
import { seededRandom } from "../src/stats/random.js";
import { countBy, groupBy, sum, unique } from "../src/support/collections.js";
import { writeFile } from "../src/support/files.js";
import { jsonText } from "../src/support/json.js";
import { percent } from "../src/support/text.js";

import type { Trace } from "../src/trace/trace.js";

import { dataPath, root } from "./support/data.js";

const FOLDERS = ["tau2/retail", "tau2/airline", "tau2/telecom", "tau1"];
const FOLDS = 5;
const byFolder = new Map(FOLDERS.map((folder) => [folder, readTraces(dataPath(folder))]));
const traces = [...byFolder.values()].flat();
const failed = traces.filter(({ grade }) => grade?.passed === false);

function share(outcomes: boolean[]): string {
  const hits = outcomes.filter(Boolean).length;
  const interval = wilsonInterval(hits, outcomes.length)?.map((bound) => percent(bound));
  return `${hits} of ${outcomes.length}, ${percent(hits / outcomes.length, 1)} (${interval?.join(" to ")})`;
}

function matching(): void {
  console.log("writes_match_gold against the recorded database check, grade removed");
  for (const [folder, runs] of byFolder) {
    const agreements = runs.flatMap((trace) => {
      const recorded = trace.grade?.checks.find(({ kind }) => kind === "database");
      return recorded ? analyse({ ...trace, grade: undefined }).writes_match_gold === recorded.passed : [];
    });
    console.log(`  ${folder}: ${share(agreements)}`);
  }
  const general = (byFolder.get("tau2/retail") ?? []).flatMap((trace) => {
    const recorded = trace.grade?.checks.find(({ kind }) => kind === "database");
    return recorded
      ? analyse({ ...trace, domain: "other", grade: undefined }).writes_match_gold === recorded.passed
      : [];
  });
  console.log(`  tau2/retail without the domain's rules: ${share(general)}`);
}

function diagnoses(): void {
  const verdicts = failed.filter(({ events }) => events.length > 0).map((trace) => analyse(trace).diagnosis);
  const isWhole = verdicts.map((verdict) => verdict.critical_message_index !== null && verdict.error_type !== null);
  console.log(
    `Failed runs with a critical message and a cause: ${share(isWhole)}; ${failed.length - verdicts.length} more hold no message`,
  );
  console.log("  blame:", Object.fromEntries(countBy(verdicts, ({ blame }) => blame)));

  type Label = Record<"file" | "task_id" | "trial" | "message_index" | "blame" | "second_index" | "use", string>;
  // A run with no message has none to find, and would count as a hit.
  const labels = parse<Label>(readFileSync(join(root, "bench/tool-use-labels.tsv")), {
    columns: true,
    delimiter: "\t",
  }).filter(({ message_index }) => message_index !== "");
  const pairs = labels.map((label) => {
    const trace = failed.find(
      (run) => run.sourcePath.endsWith(label.file) && run.taskId === label.task_id && String(run.trial) === label.trial,
    );
    return { label, verdict: analyse(trace as Trace).diagnosis };
  });
  for (const [use, own] of groupBy(pairs, ({ label }) => label.use)) {
    const distances = own.map(({ label, verdict }) =>
      Math.abs(Number(label.message_index) - (verdict.critical_message_index ?? 0)),
    );
    console.log(`Against the model-labelled runs: ${use}`);
    console.log(`  same message: ${share(distances.map((distance) => distance === 0))}`);
    console.log(`  within two messages: ${share(distances.map((distance) => distance <= 2))}`);
    console.log(`  same blame: ${share(own.map(({ label, verdict }) => label.blame === verdict.blame))}`);
    console.log(`  same blame, were it always the agent's: ${share(own.map(({ label }) => label.blame === "agent"))}`);
  }
  console.log("Of all of those");
  const twice = labels.filter(({ second_index }) => second_index !== "");
  console.log(`  labelled twice, alike: ${share(twice.map((label) => label.second_index === label.message_index))}`);
  const excused = pairs.filter(({ verdict }) => verdict.blame !== "agent");
  const others = pairs.filter(({ label }) => label.blame !== "agent");
  console.log(`  excused, and labelled the agent's: ${share(excused.map(({ label }) => label.blame === "agent"))}`);
  console.log(`  labelled another's, and excused: ${share(others.map(({ verdict }) => verdict.blame !== "agent"))}`);
}

function corrections(): void {
  const database = findDomain("retail")?.open(readJson(dataPath("tau2/domains/retail/db.json")));
  const environment = database && { domain: "retail", database };
  const tested = failed.flatMap((trace) => analyse(trace, { environment }).diagnosis.passes_when_corrected ?? []);
  console.log(`Retail runs that pass once the one call is corrected: ${share(tested)}`);
}

function rocArea(scored: { score: number; failed: boolean }[]): string {
  const [bad, good] = [scored.filter((run) => run.failed), scored.filter((run) => !run.failed)];
  const wins = sum(bad.flatMap((a) => good.map((b) => (Math.sign(a.score - b.score) + 1) / 2)));
  return (wins / (bad.length * good.length)).toFixed(2);
}

function risk(): void {
  const runs = traces
    .filter(({ ending, grade }) => ending.status === "completed" && grade)
    .map((trace) => {
      const { features } = analyse(trace).riskBasis;
      const failed = trace.grade?.passed === false;
      return {
        domain: trace.domain,
        task: `${trace.domain} ${trace.taskId}`,
        features,
        failed,
        example: binaryExample(features, failed),
      };
    });
  const fit = (training: typeof runs): Weights =>
    fitRanker(
      training.map(({ example }) => example),
      { l2: 2, epochs: 60 },
    );
  const scored = foldsBy(runs, ({ task }) => task, FOLDS).flatMap(({ train, held }) => {
    const weights = fit(train);
    return held.map((run) => ({ ...run, score: probabilityOf(weights, run.features) }));
  });
  console.log(`risk_score on ${scored.length} finished runs, ROC area, cross-validated by task: ${rocArea(scored)}`);
  for (const [domain, own] of groupBy(scored, (run) => run.domain)) console.log(`  ${domain}: ${rocArea(own)}`);
  if (!process.argv.includes("--fit")) return;
  const weights = Object.entries(fit(runs)).map(([name, weight]) => [name, rounded(weight, 2)]);
  writeFile(join(root, "src/diagnose/risk/tool-use-weights.json"), jsonText(Object.fromEntries(weights)));
}

function equalAgents(): void {
  const COMPARISONS = 4000;
  const random = seededRandom(1);
  console.log("Verdicts between equal agents (simulated)");
  for (const [tasks, trials] of [
    [20, 1],
    [74, 1],
    [20, 4],
    [74, 4],
    [300, 2],
  ] as const) {
    const verdicts = Array.from({ length: COMPARISONS }, () => {
      const pairs = Array.from({ length: tasks }, () => {
        const chance = Math.sqrt(random());
        const side = () => ({
          hits: sum(Array.from({ length: trials }, () => Number(random() < chance))),
          total: trials,
        });
        return { baseline: side(), candidate: side() };
      });
      const [low, high] = pairedDifference(pairs).interval;
      return low > 0 || high < 0;
    });
    console.log(`  ${tasks} tasks, ${trials} trials: ${share(verdicts)}`);
  }
}

function speed(): void {
  const paths = unique((byFolder.get("tau2/retail") ?? []).map(({ sourcePath }) => sourcePath));
  const texts = paths.map((path) => readFileSync(path, "utf8"));
  const timed = (work: () => unknown): number => {
    const start = process.cpuUsage();
    work();
    const { user, system } = process.cpuUsage(start);
    return user + system;
  };
  const ratios = Array.from({ length: 7 }, () => {
    const fresh = readTraces(paths);
    return (
      timed(() => fresh.map((trace) => analyse(trace).risk_score)) /
      timed(() => texts.map((text) => JSON.parse(text).tasks.length))
    );
  });
  console.log(
    `Analysis of the retail runs over JSON.parse of their files, CPU time, median of 7: ${ratios.sort((a, b) => a - b)[3]?.toFixed(1)}`,
  );
}

for (const measure of [matching, diagnoses, corrections, risk, equalAgents, speed]) measure();
