import { runStatusOf } from "../../diagnose/grades.js";
import type { RunEvaluation, RunResult } from "../../diagnose/result.js";
import { type EvalReport, UNEXPLAINED } from "../../diagnose/summary.js";
import type { Friction } from "../../diagnose/waste/schema.js";
import { isOpen } from "../../rules/finding.js";
import { unique } from "../../support/collections.js";
import { maskSecrets } from "../../support/secrets.js";
import { clipMiddle, counted, oneLine } from "../../support/text.js";
import type { Trace } from "../../trace/trace.js";
import { roleOf } from "../../workspace/paths.js";
import { diagnosisLine, judgeFacts } from "../eval/judge.js";
import { runsToRead } from "../eval/wording.js";
import { PAGE_FILE, type PageRun, RUN_DATA_FILE, type RunRow, type SearchWords } from "./data.js";
import { dataScript, pageHtml } from "./html.js";
import { inSteps } from "./step-numbers.js";

const NAMES_LISTED = 3;
const MOST_FRICTIONS = 40;
const LONGEST_EXTRA = 60_000;
/** The rest of a longer command is a script or a file's text. */
const LONGEST_COMMAND = 400;

/** What a batch's page needs of a run, besides its result. */
export interface PageNote {
  explanation: string;
  words: string;
  changedTests: boolean;
}

export function pageRunOf({ grade, finalDiff }: Trace, evaluation: RunEvaluation): PageRun {
  const clipped = (text: string | undefined): string | undefined => text && clipMiddle(text, LONGEST_EXTRA);
  return { ...evaluation, graderOutput: clipped(grade?.output), finalDiff: clipped(finalDiff) };
}

/** A lone run's whole page, or what a batch's page loads when the run is opened. */
export function runPage(given: PageRun, isSingle: boolean): { file: [name: string, content: string]; note: PageNote } {
  const run = inSteps(given);
  const { result, steps } = run;
  const changed = unique(steps.flatMap(({ files_changed }) => files_changed));
  const actions = steps.map(({ action, call }) => call?.name ?? action.slice(0, LONGEST_COMMAND));
  return {
    file: isSingle ? [PAGE_FILE, pageHtml({ view: "run", run })] : [RUN_DATA_FILE, dataScript(run)],
    note: {
      explanation: oneLine(result.explanation ?? result.failure_message ?? "", 400),
      words: unique([...changed, ...actions].join(" ").toLowerCase().split(/\s+/)).join(" "),
      changedTests: changed.some((path) => roleOf(path) === "test"),
    },
  };
}

/** A batch's page, and the script that its search loads. */
export function batchPageFiles(
  { summary, results, errors }: EvalReport,
  inputs: readonly string[],
  notes: ReadonlyMap<RunResult, PageNote | undefined>,
  frictions: Friction[],
): [name: string, content: string][] {
  const severalFiles = results.some(({ source_path }) => source_path !== results[0]?.source_path);
  const listed = (names: (string | null)[], noun: string): string[] => {
    const known = unique(names.filter((name) => name !== null));
    return known.length > NAMES_LISTED ? [counted(known.length, noun)] : known;
  };
  const about = [
    ...listed(
      inputs.map((input) => (input === "-" ? "stdin" : maskSecrets(input))),
      "input",
    ),
    ...listed(
      results.map(({ domain }) => domain),
      "domain",
    ),
    ...listed(
      results.map(({ model }) => model),
      "model",
    ),
  ];
  const runs = unique([...runsToRead(results), ...results]).map((result) =>
    rowOf(result, notes.get(result), severalFiles),
  );
  const words: SearchWords = Object.fromEntries(
    results.map((result) => [result.report_dir, notes.get(result)?.words ?? ""]),
  );
  const shown = frictions.slice(0, MOST_FRICTIONS);
  return [
    [
      PAGE_FILE,
      pageHtml({ view: "batch", about, summary, judged: judgeFacts(results), runs, errors, frictions: shown }),
    ],
    [RUN_DATA_FILE, dataScript(words)],
  ];
}

function rowOf(result: RunResult, note: PageNote | undefined, showsFile: boolean): RunRow {
  const dir = result.report_dir ?? ".";
  const [fileFolder = dir, ownFolder] = dir.split("/");
  const trial = result.trial ? ` trial ${result.trial}` : "";
  const own = result.task_id === null ? result.id : `task ${oneLine(result.task_id, 120)}${trial}`;
  const status = runStatusOf(result);
  const open = result.findings.filter(isOpen);
  return {
    name: !showsFile ? own : ownFolder ? `${fileFolder} / ${own}` : fileFolder,
    dir,
    file: result.source_path,
    id: result.id,
    status,
    // A failure with no known cause takes the name that the ranking of causes gives it.
    cause: result.error_type ?? (status === "failed" ? UNEXPLAINED : null),
    graded: result.cause ?? undefined,
    changedTests: note?.changedTests || undefined,
    blame: result.blame,
    risk: result.risk_level,
    score: result.risk_score,
    steps: result.total_steps,
    task_id: result.task_id,
    task: oneLine(result.task ?? "", 200),
    explanation: note?.explanation ?? "",
    findings: unique(open.map(({ pattern }) => pattern)),
    opinion: result.judge?.diagnosis ? oneLine(diagnosisLine(result.judge.diagnosis), 400) : undefined,
  };
}
