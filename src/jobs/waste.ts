import { frictionsOf } from "../diagnose/waste/frictions.js";
import type { WasteReport } from "../diagnose/waste/schema.js";
import type { ResultCacheOptions } from "../formats/result-cache.js";
import { type EvaluateOptions, evaluateBatch } from "./evaluate.js";

export interface WasteOptions extends Pick<EvaluateOptions, "workers" | "onProgress" | "formats">, ResultCacheOptions {
  /** Keeps apart the sessions that worked in different folders. */
  byProject?: boolean;
}

/** The frictions that recur across the runs under `inputs`, the costliest first. */
export async function findWaste(
  inputs: string | readonly string[],
  { byProject = false, ...options }: WasteOptions = {},
): Promise<WasteReport> {
  const paths = [inputs].flat();
  const { report, runs } = await evaluateBatch(paths, { ...options, purpose: "waste" });
  const { errors, skipped } = report;
  return {
    schema_version: 1,
    inputs: paths,
    runs: runs.length,
    frictions: frictionsOf(runs, byProject),
    errors,
    skipped,
  };
}
