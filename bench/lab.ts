// The lab's figures, through the built CLI: `npx tsx bench/lab.ts accuracy [retail|airline] [--renamed]`, `seeds` or `speed`.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readTraces } from "../src/formats/read.js";
import { convertTraces } from "../src/lab/convert/convert.js";
import { comparedArguments, isRight } from "../src/lab/labels.js";
import { type Row, rowsOf } from "../src/lab/rows.js";
import { rateWithInterval, terminalTable } from "../src/render/table.js";
import { foldsBy } from "../src/stats/folds.js";
import { clusteredInterval, talliesBy } from "../src/stats/intervals.js";
import { sum, unique } from "../src/support/collections.js";
import { percent } from "../src/support/text.js";
import type { ToolCall } from "../src/trace/events.js";
import type { ToolRegistry } from "../src/trace/tools.js";
import { withOpaqueNames } from "../test/lab/opaque-names.js";
import { cli, dataPath } from "./support/data.js";

interface Results {
  simulations: { id: string; task_id: string; messages: unknown[] }[];
}
interface Answer extends ToolCall {
  unresolved: string[];
  fields: { name: string; value: ToolCall["arguments"][string]; confidence: number }[];
}

const FOLDS = 5;
const data = dataPath("tau2");
const folder = mkdtempSync(join(tmpdir(), "lab-bench-"));
const REPORT_USAGE = "data:text/javascript,process.on('exit',()=>console.log(JSON.stringify(process.resourceUsage())))";

function lab(...args: string[]): { lines: string[]; seconds: number; cpu: number; megabytes: number } {
  const start = performance.now();
  const options = { cwd: folder, encoding: "utf8", maxBuffer: 2 ** 28 } as const;
  const run = spawnSync(process.execPath, ["--import", REPORT_USAGE, cli, "lab", ...args], options);
  if (run.status !== 0) throw new Error(run.stderr);
  const lines = run.stdout.trim().split("\n");
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(lines.pop() ?? "");
  const seconds = (performance.now() - start) / 1000;
  return { lines, seconds, cpu: (userCPUTime + systemCPUTime) / 1e6, megabytes: Math.round(maxRSS / 1024) };
}

function written(name: string, documents: readonly unknown[]): string {
  writeFileSync(join(folder, name), documents.map((document) => JSON.stringify(document)).join("\n"));
  return join(folder, name);
}

function runsIn(domain: string): Results[] {
  return readdirSync(join(data, domain)).map((name) => JSON.parse(readFileSync(join(data, domain, name), "utf8")));
}

function only(runs: readonly Results[], isKept: (task: string) => boolean): Results[] {
  return runs.map((run) => ({ ...run, simulations: run.simulations.filter(({ task_id }) => isKept(task_id)) }));
}

function inputsOf(runs: readonly Results[]): string[] {
  return runs.flatMap((run, at) => ["--input", written(`run-${at}.json`, [run])]);
}

/** Each row, with the source's own messages before it. */
function requestsOf(runs: readonly Results[]): { row: Row; messages: unknown[] }[] {
  return runs.flatMap((run) =>
    readTraces(written("rows.json", [run]))
      .flatMap(rowsOf)
      .map((row) => ({
        row,
        messages: run.simulations.find(({ id }) => id === row.simulationId)?.messages.slice(0, row.messageIndex) ?? [],
      })),
  );
}

const predicted = (requests: readonly unknown[]): ReturnType<typeof lab> =>
  lab("predict", "--graph", "reports/recommended_graph.json", "--input", written("requests.jsonl", requests));

/** Cross-validation by task: each task's rows are predicted by a graph that was trained on the other folds. */
function measure(runs: readonly Results[]): Outcome[] {
  const { conversations, registry } = convertTraces(runs.flatMap((run) => readTraces(written("all.json", [run]))));
  const tasks = unique(conversations.map(({ taskId }) => taskId));
  return foldsBy(tasks, (task) => task, FOLDS).flatMap(({ held }) => measureFold(runs, new Set(held), registry));
}

function measureFold(runs: readonly Results[], unseen: ReadonlySet<string>, registry: ToolRegistry) {
  lab("run", ...inputsOf(only(runs, (task) => !unseen.has(task))), "--ratio", "1,0,0", "--limit", "1");
  const requests = requestsOf(only(runs, (task) => unseen.has(task)));
  const answers: Answer[] = predicted(
    requests.flatMap(({ row, messages }) => [{ messages }, { messages, tool: row.calls[0]?.name }]),
  ).lines.map((line) => JSON.parse(line));
  return requests.map(({ row }, at) => {
    const [alone, told, first] = [answers[2 * at], answers[2 * at + 1], row.calls[0]] as [Answer, Answer, ToolCall];
    const guess = Object.fromEntries(told.fields.map(({ name, value }) => [name, value]));
    return {
      task: row.taskId,
      isCompared: comparedArguments(first, registry).length > 0,
      hasList: Object.values(first.arguments).some(Array.isArray),
      tool: row.calls.some(({ name }) => name === alone.name),
      exact: isRight(alone, row, registry),
      match: isRight(told, row, registry),
      wrong: told.unresolved.length === 0 && !isRight(told, row, registry),
      guessed: isRight({ name: told.name, arguments: guess }, row, registry),
      confidence: told.unresolved.every((name) => name in guess)
        ? told.fields.reduce((product, { confidence }) => product * confidence, 1)
        : 0,
    };
  });
}

type Outcome = ReturnType<typeof measureFold>[number];

function share(outcomes: readonly Outcome[], key: "tool" | "exact" | "match" | "wrong" | "guessed"): string {
  const tallies = talliesBy(
    outcomes,
    ({ task }) => task,
    (outcome) => outcome[key],
  );
  const hits = outcomes.filter((outcome) => outcome[key]).length;
  return rateWithInterval(outcomes.length > 0 ? hits / outcomes.length : null, clusteredInterval(tallies));
}

function accuracy(domain: string): void {
  const runs = runsIn(domain);
  const plain = measure(runs);
  const cases: [string, Outcome[]][] = [[domain, plain]];
  if (process.argv.includes("--renamed")) cases.push(["opaque names", measure(withOpaqueNames(runs).results)]);
  const rows = cases.map(([label, all]) => {
    const compared = all.filter(({ isCompared }) => isCompared);
    const lists = compared.filter(({ hasList }) => hasList);
    const grounding = [share(compared, "match"), `${share(lists, "match")} of ${lists.length}`];
    return [label, all.length, share(all, "tool"), ...grounding, share(all, "exact"), share(compared, "wrong")];
  });
  console.log(
    terminalTable({ header: ["Data", "Rows", "Tool", "Arguments", "List rows", "Exact call", "Wrong"], rows }),
  );
  const bounds = [0, 0.4, 0.7, 0.9, 1.01];
  const bands = bounds.slice(1).map((high, at) => {
    const low = bounds[at] ?? 0;
    const own = plain.filter(({ isCompared, confidence }) => isCompared && confidence >= low && confidence < high);
    return [`${low} to ${Math.min(1, high)}`, own.length, share(own, "guessed")];
  });
  console.log(terminalTable({ header: ["Confidence", "Rows", "Best guess is right"], rows: bands }));
}

function speed(): void {
  const timed = (label: string, ...args: string[]): number => {
    const { seconds, cpu, megabytes } = lab("run", ...args);
    console.log(`lab run, ${label}: ${seconds.toFixed(1)} s, ${cpu.toFixed(1)} s of CPU, ${megabytes} MB`);
    return cpu;
  };
  const runs = runsIn("retail");
  timed("one retail run", "--input", join(data, "retail/gpt-5.json"));
  const everyTenth = runs.map((run, at) => ({
    ...run,
    simulations: run.simulations.filter((_, position) => position % 10 === at),
  }));
  const tenth = timed("a tenth of retail", ...inputsOf(everyTenth));
  const whole = timed("retail", "--input", join(data, "retail"));
  console.log(`ten times the input takes ${(whole / tenth).toFixed(1)} times the CPU`);
  timed("retail, --ratio 1,0,0", "--input", join(data, "retail"), "--ratio", "1,0,0");
  const requests = requestsOf(runs).map(({ messages }) => ({ messages }));
  const { seconds, cpu } = predicted(requests);
  const each = (total: number): string => ((1000 * total) / requests.length).toFixed(2);
  console.log(`lab predict, ${requests.length} requests: ${each(seconds)} ms each, ${each(cpu)} ms of CPU`);
}

/** One split's test tasks can be easy ones, so the headline is the mean over ten. */
function seeds(): void {
  const entries = Array.from({ length: 10 }, (_, at): Record<string, number> => {
    const { lines } = lab("run", "--input", join(data, "retail/gpt-5.json"), "--seed", `${at + 1}`, "--format", "json");
    const proof: { variant: string; split: string }[] = JSON.parse(lines.join("\n")).proof;
    return Object(proof.find(({ variant, split }) => variant === "recommended_learned" && split === "test"));
  });
  for (const metric of ["tool_accuracy", "argument_match", "wrong_resolution", "e2e_success"]) {
    const rates = entries.map((entry) => entry[metric] ?? 0);
    const mean = sum(rates) / rates.length;
    console.log(
      `${metric}: mean ${percent(mean)}, from ${percent(Math.min(...rates))} to ${percent(Math.max(...rates))}`,
    );
  }
}

try {
  const [part, ...domains] = process.argv.slice(2).filter((word) => word !== "--renamed");
  if (!part || part === "accuracy")
    for (const domain of domains.length > 0 ? domains : ["retail", "airline"]) accuracy(domain);
  if (!part || part === "seeds") seeds();
  if (!part || part === "speed") speed();
} finally {
  rmSync(folder, { recursive: true, force: true });
}
