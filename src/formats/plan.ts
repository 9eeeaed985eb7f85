import { dirname, join, resolve } from "node:path";
import { isFolder } from "../support/files.js";
import { oneRecordPerTrial } from "./grades/find-trials.js";
import type { GradeLink } from "./grades/link.js";
import { linkGrades, type PlanOptions } from "./grades/link-grades.js";
import { type DiscoveredFile, discoverFiles } from "./input/discover.js";
import { joinEventFolders } from "./openhands/event-folder.js";
import { readSidecar, SIDECAR_SUFFIX } from "./sidecar.js";
import { simulationsFolderOf } from "./tau/tau2.js";

/** A file to read, or a folder of one run's events. Plain data, so that it can be handed to a worker. */
export interface InputFile extends DiscoveredFile {
  /** Its grades that lie outside it. */
  grades?: GradeLink[];
}

/** The files to read under `inputs`. Files that describe one and the same run count once. */
export function planInputs(inputs: readonly string[], sources: PlanOptions = {}): InputFile[] {
  const withSimulations = inputs.flatMap((input) => [input, simulationsFolderOf(input) ?? []].flat());
  const files = discoverFiles(withSimulations);
  const sidecars = files.filter(({ path }) => path.endsWith(SIDECAR_SUFFIX));
  const present = new Set(files.map(({ path }) => resolve(path)));
  const companions = new Set(sidecars.flatMap(({ path }) => companionsOf(path, present)));
  const records = files.filter(({ path, named }) => {
    if (path.endsWith(SIDECAR_SUFFIX)) return named && !present.has(resolve(tracePathOf(path)));
    return !companions.has(resolve(path));
  });
  return linkGrades(oneRecordPerTrial(joinEventFolders(records), sources.formats), sources);
}

/** The files of each side of a comparison. Named grades are matched against all at once, so each goes to its nearest run. */
export function planSides(sides: readonly string[], { grades = [], cache }: PlanOptions): InputFile[][] {
  const plans = sides.map((side) => planInputs([side], { cache }));
  if (grades.length === 0) return plans;
  const graded = new Map(planInputs(sides, { grades, cache }).map((file) => [resolve(file.path), file.grades]));
  return plans.map((files) =>
    files.map((file) => ({ ...file, grades: graded.get(resolve(file.path)) ?? file.grades })),
  );
}

function tracePathOf(sidecarPath: string): string {
  return sidecarPath.slice(0, -SIDECAR_SUFFIX.length);
}

function companionsOf(sidecarPath: string, present: ReadonlySet<string>): string[] {
  const tracePath = resolve(tracePathOf(sidecarPath));
  if (!present.has(tracePath)) return [];
  try {
    const companions = readSidecar(tracePath)?.companions ?? [];
    return companions.map((name) => resolve(dirname(tracePath), name)).filter((path) => path !== tracePath);
  } catch {
    // A bad sidecar is reported when its trace is read.
    return [];
  }
}

/** The folders from which reading a file also takes its grader's output. */
export function gradeFoldersOf({ grades = [] }: InputFile): string[] {
  return grades
    .flatMap(({ instanceFolder, trialFolder }) =>
      trialFolder === undefined
        ? (instanceFolder ?? [])
        : ["", "agent", "verifier", "panes"].map((name) => join(trialFolder, name)),
    )
    .filter(isFolder);
}
