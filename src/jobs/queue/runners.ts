import { dirname, join, resolve } from "node:path";
import { STDIN } from "../../formats/input/bytes.js";
import { gradeFoldersOf } from "../../formats/plan.js";
import type { BenchmarkJob } from "../../harness/job.js";
import { INTERRUPTED } from "../../harness/run-task.js";
import type { TaskResult } from "../../harness/schema.js";
import type { Simulation } from "../../lab/simulate/job.js";
import type { SimulationJob } from "../../lab/simulate/schema.js";
import type { ModelSettings, ModelTotals } from "../../models/types.js";
import { TraceAgentError } from "../../support/errors.js";
import { statsOf } from "../../support/files.js";
import { memo } from "../../support/memo.js";
import { type Runner, runnerOf } from "../../support/runner.js";
import type { FileOutcome } from "../evaluate-file.js";
import type { FileJob } from "../file-job.js";
import type { StagePlaces } from "./order.js";
import { fileRevision, folderRevision } from "./stamps.js";
import { JobCrashedError, type Submission } from "./submission.js";

export function fileRunner(submission: Submission): Runner<FileJob, FileOutcome> {
  const revisions = new Map<string, string>();
  // A reader may open any file beside its own, and a tau2 simulation has its index one folder up.
  const surroundings = (path: string): string => {
    const folder = dirname(resolve(path));
    const indexes = ["../results.json", "../results.json.gz"].map((name) => join(folder, name));
    return memo(revisions, folder, () => folderRevision(folder) + indexes.map(fileRevision).join());
  };
  return runnerOf(async (job, hooks) => {
    if (job.file.named) refusePipe(job.file.path);
    const { outputDir } = job.settings;
    const target = outputDir === undefined ? undefined : { ...job, file: undefined, settings: resolve(outputDir) };
    try {
      return await submission.submit(
        { kind: "eval", job },
        {
          ...hooks,
          target,
          revision: surroundings(job.file.path) + gradeFoldersOf(job.file).map(folderRevision).join(),
        },
      );
    } catch (error) {
      if (error instanceof JobCrashedError) return { results: [], sketches: [], error: error.message };
      throw error;
    }
  });
}

function refusePipe(path: string): void {
  if (path !== STDIN && !/^\/dev\/(?:stdin|fd\/)/.test(path) && statsOf(path)?.isFile()) return;
  throw new TraceAgentError("a worker can't read a pipe", { path, remedy: "Save it to a file, or leave out --queue." });
}

export function taskRunner(submission: Submission): Runner<BenchmarkJob, TaskResult> {
  return runnerOf(async (job, hooks) => {
    if (job.benchmark === "swe" && /^https?:\/\/[^/]*@|^\w+:\/\/[^/]*:[^/]*@/i.test(job.gitUrl)) {
      const remedy = "Give the workers a git credential helper instead.";
      throw new TraceAgentError("--git-url holds a credential, which would be stored on the queue", { remedy });
    }
    const unfinished = { id: job.id, trace_path: job.tracePath };
    try {
      return await submission.submit(
        { kind: "benchmark", job },
        { ...hooks, target: resolve(job.tracePath), isFinal: ({ status }) => status !== "error" },
      );
    } catch (error) {
      if (hooks.signal?.aborted) return { ...unfinished, ...INTERRUPTED, resumed: false };
      if (error instanceof JobCrashedError)
        return { ...unfinished, status: "error", message: error.message, resumed: false };
      throw error;
    }
  });
}

/** `onTotals` is told what the workers have asked the model so far. */
export function simulationRunner(
  submission: Submission,
  places: Omit<StagePlaces, "model">,
  settings: ModelSettings | undefined,
  onTotals: (totals: ModelTotals | undefined) => void,
): Runner<SimulationJob, Simulation> {
  if (settings?.maxCalls !== undefined) {
    const remedy = "Leave out one of them; --trials and --max-turns bound the calls too.";
    throw new TraceAgentError("workers can't share the budget of --max-calls, so it can't go with --queue", { remedy });
  }
  const model = settings && {
    model: settings.model,
    cacheDir: settings.cacheDir,
    timeoutSeconds: settings.timeoutSeconds,
    retries: settings.retries,
    prices: settings.prices,
  };
  let totals: ModelTotals | undefined;
  return runnerOf(async (job, hooks) => {
    const { simulation, usage } = await submission.submit(
      { kind: "simulation", job, stage: { ...places, model } },
      {
        ...hooks,
        baseUrl: settings?.baseUrl,
        isFinal: ({ simulation }) => simulation.ending.fault?.status !== "no-answer",
      },
    );
    totals = totals && usage ? added(totals, usage) : usage;
    onTotals(totals);
    return simulation;
  });
}

function added(earlier: ModelTotals, more: ModelTotals): ModelTotals {
  const sums = Object.entries(earlier).map(([key, value]) => {
    const other = more[key as keyof ModelTotals];
    return [key, typeof value === "number" && typeof other === "number" ? value + other : (value ?? other)];
  });
  return Object.fromEntries(sums);
}
