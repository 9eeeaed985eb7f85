// `npm run bench [-- PART…]`: speed as ratios within one run, on copies of the public traces. It needs 2 GB of disk.
import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { terminalTable } from "../src/render/table.js";
import { longConversation, longErrands, longRollout, manyRollouts, tauResults } from "./speed/inputs.js";
import { medianSeconds, peakMegabytes, type Run } from "./speed/measure.js";
import { cli, dataPath, root } from "./support/data.js";

type Row = [what: string, measured: string, target: string];

const CCUSAGE = "ccusage@20.0.24";
const RELEASE = "7d6cf28";

const floorOf = (input: string): Run => ({ args: [join(root, "bench/speed/floor.mjs"), input] });
const evalOf = (input: string, ...flags: string[]): Run => ({
  args: [cli, "eval", "--input", input, "--format", "json", ...flags],
});
const labOf = (input: string, output: string, program = cli): Run => ({
  args: [program, "lab", "run", "--input", input, "--out-dir", output, "--reports-dir", output],
});
const ratio = (seconds: number, base: number): string =>
  `${(seconds / base).toFixed(2)}× (${seconds.toFixed(2)} s to ${base.toFixed(2)} s)`;

/** ccusage, installed outside the project. Undefined when it can't be had. */
function ccusage(): string | undefined {
  const prefix = join(tmpdir(), "trace-agent-ccusage");
  const program = join(prefix, "node_modules/.bin/ccusage");
  if (!existsSync(program)) spawnSync("npm", ["install", "--prefix", prefix, "--no-audit", "--no-fund", CCUSAGE]);
  return existsSync(program) ? program : undefined;
}

function rollouts(folder: string): Row[] {
  const home = manyRollouts(join(folder, "codex"), 400);
  const output = join(folder, "reports");
  const cached = evalOf(home, "--result-cache", join(folder, "cache"));
  const changed = join(home, "sessions/2026/01/01/rollout-0.jsonl");
  const command = ccusage();
  const times = medianSeconds({
    floor: floorOf(home),
    json: evalOf(home),
    alone: evalOf(home, "--workers", "1"),
    cached: { ...cached, before: () => appendFileSync(changed, "\n") },
    files: { ...evalOf(home, "--output", output), before: () => rmSync(output, { recursive: true, force: true }) },
    other: command
      ? { command, args: ["codex", "session", "--json", "--offline"], env: { CODEX_HOME: home } }
      : { args: ["--version"] },
  });
  return [
    ["400 MB of rollouts, to the floor", ratio(times.json, times.floor), "1×, aiming for 0.5×"],
    ["The same, on one thread", ratio(times.alone, times.floor), ""],
    ["The same, cached, after one file has changed", ratio(times.cached, times.floor), "0.15×"],
    ["The same, with every report file", ratio(times.files, times.floor), "3×"],
    [`The same, ${CCUSAGE} (tokens only)`, command ? ratio(times.other, times.floor) : "could not be installed", ""],
  ];
}

function tau2(folder: string): Row[] {
  const input = tauResults(join(folder, "results.json"), (count) => count === 5000);
  const times = medianSeconds({ floor: floorOf(input), json: evalOf(input) });
  return [["5,000 tau2 simulations, to the floor", ratio(times.json, times.floor), "3×"]];
}

function memory(folder: string): Row[] {
  const peak = (input: string): string => {
    const megabytes = peakMegabytes(evalOf(input).args);
    rmSync(input);
    return `${megabytes} MB`;
  };
  const isGigabyte = (_: number, megabytes: number): boolean => megabytes >= 1000;
  return [
    ["Memory for a 1 GB rollout", peak(longRollout(join(folder, "long.jsonl"), 1000)), "500 MB"],
    ["Memory for a 1 GB results.json", peak(tauResults(join(folder, "results.json"), isGigabyte)), "500 MB"],
  ];
}

function growth(folder: string): Row[] {
  const tenfold = (what: string, runOf: (path: string, scale: number) => Run): Row => {
    const [small, large] = [1, 10].map((scale) => runOf(join(folder, `${what} ${scale}`), scale)) as [Run, Run];
    const times = medianSeconds({ small, large }, 3);
    return [`Ten times the input, ${what}`, ratio(times.large, times.small), "11×"];
  };
  return [
    tenfold("many traces", (path, scale) => evalOf(manyRollouts(path, 40 * scale), "--workers", "1")),
    tenfold("one long trace", (path, scale) => evalOf(longRollout(`${path}.jsonl`, 40 * scale))),
    tenfold("one long conversation", (path, scale) => evalOf(longConversation(`${path}.json`, 800 * scale))),
    tenfold("the lab", (path, scale) =>
      labOf(
        tauResults(`${path}.json`, (count) => count === 148 * scale),
        path,
      ),
    ),
  ];
}

/** The first release, built outside the project. */
function releasedCli(): string {
  const folder = join(tmpdir(), `trace-agent-${RELEASE}`);
  const program = join(folder, "dist/trace-agent.js");
  if (!existsSync(program)) {
    rmSync(folder, { recursive: true, force: true });
    execFileSync("git", ["clone", "--quiet", "--no-checkout", root, folder]);
    execFileSync("git", ["checkout", "--quiet", RELEASE], { cwd: folder });
    execFileSync("npm", ["ci", "--no-audit", "--no-fund"], { cwd: folder, stdio: "ignore" });
  }
  return program;
}

function lab(folder: string): Row[] {
  const [retail, output] = [dataPath("tau2/retail"), join(folder, "lab")];
  const before = (): void => rmSync(output, { recursive: true, force: true });
  const times = medianSeconds(
    { now: { ...labOf(retail, output), before }, released: { ...labOf(retail, output, releasedCli()), before } },
    3,
  );
  before();
  const megabytes = peakMegabytes(labOf(longErrands(join(folder, "errands.json")), output).args);
  return [
    [`The lab on retail, to ${RELEASE}`, ratio(times.now, times.released), "0.5×"],
    ["Memory for the lab on 20 conversations of 200 calls", `${megabytes} MB`, "400 MB"],
  ];
}

function startup(): Row[] {
  const small = evalOf(join(root, "examples/codex_failed_run_001.jsonl"));
  const times = medianSeconds({ bare: { args: ["--eval", ""] }, version: { args: [cli, "--version"] }, small }, 21);
  const extra = (seconds: number): string => `${Math.round((seconds - times.bare) * 1000)} ms`;
  return [
    ["--version, beyond bare node", extra(times.version), "100 ms"],
    ["A small eval, beyond bare node", extra(times.small), "200 ms"],
  ];
}

const PARTS: Record<string, (folder: string) => Row[]> = { startup, rollouts, tau2, memory, lab, growth };

const asked = process.argv.slice(2);
const rows: Row[] = [];
for (const name of asked.length > 0 ? asked : Object.keys(PARTS)) {
  const part = PARTS[name];
  if (!part) throw new Error(`There is no part "${name}". Give some of ${Object.keys(PARTS).join(", ")}.`);
  console.error(`Measuring ${name}…`);
  const folder = mkdtempSync(join(tmpdir(), "trace-agent-bench-"));
  try {
    rows.push(...part(folder));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
console.log(`Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0]?.model}\n`);
console.log(terminalTable({ header: ["What", "Measured", "At most"], rows }));
