import { type Outcome, outcomeOf } from "../../diagnose/compare/outcomes.js";
import { evaluateTrace } from "../../diagnose/evaluate.js";
import type { GradeOptions } from "../../diagnose/grades.js";
import type { InputFile } from "../../formats/plan.js";
import { readFile } from "../../formats/read.js";
import type { ResultCache } from "../../formats/result-cache.js";
import { packedRun } from "../../render/page/comparison-page.js";
import { pageRunOf } from "../../render/page/eval-pages.js";
import { maskSecrets } from "../../support/secrets.js";

/** What a comparison takes of one run. */
export interface ComparedRun {
  outcome: Outcome;
  warnings: string[];
  /** Its data for the page. A cached run has the name of the entry that holds it. */
  packed?: string | (() => Buffer);
}

interface Reading extends GradeOptions {
  hasPage: boolean;
}

export function comparedRuns(file: InputFile, reading: Reading, cache: ResultCache | undefined): Iterable<ComparedRun> {
  const isUsable = ({ packed }: ComparedRun): boolean => !packed || packedOf(packed, cache) !== undefined;
  const fresh = freshRuns(file, reading, cache);
  return cache?.through(["compare", file, reading], fresh, isUsable) ?? fresh;
}

export function packedOf(packed: ComparedRun["packed"], cache: ResultCache | undefined): Buffer | undefined {
  return typeof packed === "string" ? cache?.entries.read(packed) : packed?.();
}

function* freshRuns(file: InputFile, reading: Reading, cache: ResultCache | undefined): Generator<ComparedRun> {
  for (const trace of readFile(file)) {
    const run = evaluateTrace(trace);
    const outcome = outcomeOf(trace, run.result, reading);
    const pack = (): Buffer => packedRun(pageRunOf(trace, run));
    const packed = reading.hasPage && outcome.passed !== null ? (cache?.entries.add(pack()) ?? pack) : undefined;
    yield { outcome, warnings: trace.warnings.map(maskSecrets), packed };
  }
}
