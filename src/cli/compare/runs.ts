import { analyse } from "../../diagnose/analyse.js";
import type { BatchEvidence } from "../../diagnose/batch/evidence.js";
import { evidenceAmong, type SketchedRun, sketchOf } from "../../diagnose/batch/hold-together.js";
import { type Outcome, outcomeOf } from "../../diagnose/compare/outcomes.js";
import { evaluationOf } from "../../diagnose/evaluate.js";
import type { GradeOptions } from "../../diagnose/grades.js";
import type { InputFile } from "../../formats/plan.js";
import { readFile } from "../../formats/read.js";
import type { ResultCache } from "../../formats/result-cache.js";
import { packedRun } from "../../render/page/comparison-page.js";
import { pageRunOf } from "../../render/page/eval-pages.js";
import { groupBy } from "../../support/collections.js";
import { maskSecrets, maskSecretsIn } from "../../support/secrets.js";
import { secretsOf } from "../../trace/trace.js";

/** What a comparison takes of one run. */
export interface ComparedRun {
  outcome: Outcome;
  warnings: string[];
  /** Only of a log without gold, which the other runs may explain. */
  sketch?: SketchedRun;
  /** Its data for the page. A cached run has the name of the entry that holds it. */
  packed?: string | (() => Buffer);
}

interface Reading extends GradeOptions {
  hasPage: boolean;
  /** On a second pass: the only runs to read, by their position in the file, with what the others say of each. */
  revisit?: Record<number, BatchEvidence>;
}

/** A run of a first pass, and where it stands. */
export interface PlacedRun extends Pick<ComparedRun, "outcome" | "sketch"> {
  file: InputFile;
  position: number;
}

/** Diagnoses one side's failed logs again in view of its other runs, as `eval` does, and corrects their outcomes. */
export function* revisedRuns(
  runs: readonly PlacedRun[],
  reading: Reading,
  cache: ResultCache | undefined,
): Generator<ComparedRun> {
  const evidence = evidenceAmong(runs.flatMap(({ sketch }) => sketch ?? []));
  const explained = runs.flatMap((run) => {
    const others = run.sketch && evidence.get(run.sketch.result);
    return others ? { ...run, others } : [];
  });
  for (const [file, own] of groupBy(explained, (run) => run.file)) {
    const revisit = Object.fromEntries(own.map(({ position, others }) => [position, others]));
    for (const revised of comparedRuns(file, { ...reading, revisit }, cache)) {
      Object.assign(own.shift()?.outcome ?? {}, revised.outcome);
      yield revised;
    }
  }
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
  const { revisit } = reading;
  const last = revisit && Number(Object.keys(revisit).at(-1));
  let position = -1;
  for (const trace of readFile(file)) {
    position++;
    if (revisit && !revisit[position]) continue;
    const analysis = analyse(trace, {}, revisit?.[position]);
    const [run, secrets] = [evaluationOf(trace, analysis), secretsOf(trace)];
    const isLog = !revisit && analysis.kind === "tool-use" && !trace.gold;
    const sketch = isLog ? maskSecretsIn({ ...sketchOf(analysis.facts), result: run.result }, secrets) : undefined;
    const outcome = outcomeOf(trace, run.result, reading);
    const pack = (): Buffer => packedRun(pageRunOf(trace, run), secrets);
    const packed = reading.hasPage && outcome.passed !== null ? (cache?.entries.add(pack()) ?? pack) : undefined;
    yield { outcome, warnings: trace.warnings.map(maskSecrets), sketch, packed };
    // Damage further on has been reported by the first pass.
    if (position === last) return;
  }
}
