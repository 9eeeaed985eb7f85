import { join } from "node:path";
import { compareOutcomes } from "../../diagnose/compare/compare.js";
import type { Outcome } from "../../diagnose/compare/outcomes.js";
import { type GradeOptions, HOW_TO_GRADE } from "../../diagnose/grades.js";
import type { ReadFailure } from "../../diagnose/summary.js";
import { STDIN } from "../../formats/input/bytes.js";
import { type InputFile, planSides } from "../../formats/plan.js";
import { streamEach } from "../../formats/read.js";
import { openResultCache, type ResultCacheOptions } from "../../formats/result-cache.js";
import { comparisonMarkdown, comparisonText } from "../../render/compare.js";
import { comparisonPage } from "../../render/page/comparison-page.js";
import type { Side } from "../../render/page/data.js";
import { removeEarlierPageData } from "../../render/page/earlier-files.js";
import { TraceAgentError } from "../../support/errors.js";
import { type FileContent, inputGuard, writeFiles } from "../../support/files.js";
import { jsonText } from "../../support/json.js";
import { maskSecrets } from "../../support/secrets.js";
import { counted } from "../../support/text.js";
import { openPage } from "../open-page.js";
import { checkOpenFlag, type OutputFormat } from "../options.js";
import { note, print, printJson, warn } from "../output.js";
import { type ComparedRun, comparedRuns, type PlacedRun, packedOf, revisedRuns } from "./runs.js";

export interface CompareFlags extends GradeOptions, ResultCacheOptions {
  output?: string;
  open?: boolean;
  format?: OutputFormat;
  ci?: boolean;
  grades?: string[];
}

const LISTED_WARNINGS = 20;

export async function runCompare(baseline: string, candidate: string, flags: CompareFlags): Promise<void> {
  checkOpenFlag(flags);
  if (baseline === STDIN && candidate === STDIN) {
    throw new TraceAgentError("only one side can be read from stdin", {
      remedy: "Give the other as a file or a folder.",
    });
  }
  const page = flags.output ? comparisonPage(flags.output) : undefined;
  const labels = { baseline, candidate };
  const cache = openResultCache(flags);
  const [ofBaseline = [], ofCandidate = []] = planSides([baseline, candidate], { grades: flags.grades, cache });
  const plans = { baseline: ofBaseline, candidate: ofCandidate };
  const inputs = new Set<string>();
  const warned = new Set<string>();
  const errors: ReadFailure[] = [];
  const onError = (source_path: string, error: Error): void => {
    const message = maskSecrets(error.message);
    errors.push({ source_path, message });
    note(`error: ${message}`);
  };
  const onSkip = (path: string, reason: string): void => note(`skipped ${path}: ${reason}`);
  const reading = { trustTraces: flags.trustTraces, hasPage: page !== undefined };
  const read = (side: Side): Outcome[] => {
    const runs: PlacedRun[] = [];
    const keep = ({ outcome, packed }: ComparedRun): void => page?.keep(side, outcome, () => packedOf(packed, cache));
    function* runsOf(file: InputFile): Generator<ComparedRun> {
      let position = 0;
      for (const run of comparedRuns(file, reading, cache)) {
        runs.push({ file, position: position++, outcome: run.outcome, sketch: run.sketch });
        yield run;
      }
    }
    for (const run of streamEach(plans[side], [labels[side]], { onSkip, onError }, runsOf)) {
      inputs.add(run.outcome.sourcePath);
      for (const warning of run.warnings) warned.add(`${run.outcome.sourcePath}: ${warning}`);
      keep(run);
    }
    for (const run of revisedRuns(runs, reading, cache)) keep(run);
    return runs.map(({ outcome }) => outcome);
  };
  const comparison = compareOutcomes({ baseline: read("baseline"), candidate: read("candidate") }, labels);
  cache?.trim();
  if (errors.length > 0) {
    comparison.errors = errors;
    comparison.warnings.unshift(
      `${counted(errors.length, "file")} could not be read in full, so runs may be missing from these figures.`,
    );
  }
  for (const warning of [...warned].slice(0, LISTED_WARNINGS)) warn(warning);

  if (flags.output && page) {
    const files = new Map<string, FileContent>([
      [join(flags.output, "comparison.json"), jsonText(comparison)],
      [join(flags.output, "comparison.md"), comparisonMarkdown(comparison)],
      ...page.files(comparison),
    ]);
    [...files.keys()].forEach(inputGuard(inputs, "Give --output another folder."));
    writeFiles(files);
    removeEarlierPageData(files.keys());
    note(`Reports are in ${flags.output}; start with index.html`);
    if (flags.open) await openPage(flags.output);
  }
  if (flags.format === "json") {
    for (const warning of comparison.warnings) warn(warning);
    printJson(comparison);
  } else print(comparisonText(comparison));
  if (flags.ci && comparison.basis === "none") {
    throw new TraceAgentError("--ci needs tasks that are graded on both sides, and there are none", {
      path: `${baseline} and ${candidate}`,
      remedy: HOW_TO_GRADE,
    });
  }
  if (errors.length > 0) process.exitCode = 2;
  else if (flags.ci && comparison.verdict === "worse") process.exitCode = 1;
}
