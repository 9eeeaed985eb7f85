import { basename, dirname, resolve } from "node:path";
import { unique } from "../../support/collections.js";
import { TraceAgentError } from "../../support/errors.js";
import { isFolder } from "../../support/files.js";
import { append, memo } from "../../support/memo.js";
import type { TraceFormat } from "../format.js";
import { STDIN } from "../input/bytes.js";
import { openSource } from "../input/source.js";
import { readText } from "../input/text.js";
import type { InputFile } from "../plan.js";
import { formatOf } from "../registry.js";
import type { ResultCache } from "../result-cache.js";
import { readSidecar } from "../sidecar.js";
import { attempt, fileIn } from "./files.js";
import { gradesUnder, reportedIn } from "./find.js";
import type { FoundGrade, GradeLink } from "./link.js";
import { agreedGrade, type Candidate, nearestGrades } from "./match.js";
import { matchLabels } from "./match-table.js";
import { INSTANCE_FILE, REPORT } from "./swe-bench.js";
import { readLabels } from "./table.js";

export interface GradeSources {
  /** Reports or trials that lie outside the input, or tables with `outcome` and `file`, `id` or `task_id`. They win over other grades. */
  grades?: readonly string[];
  /** Trace formats of your own, tried before the built-in ones. */
  formats?: readonly TraceFormat[];
}

export type PlanOptions = GradeSources & { cache?: ResultCache };

type FiledRun = Candidate & { file: InputFile; isAlone: boolean };

/** Ties each trace among `files` to its grade, and drops the grader's files that found their trace. */
export function linkGrades(files: readonly InputFile[], { grades = [], formats, cache }: PlanOptions): InputFile[] {
  const beside = files.flatMap(({ path, named }) => (named && path !== STDIN && fileIn(dirname(path), REPORT)) || []);
  const paths = unique(
    [...files.filter((file) => !file.grades).map(({ path }) => path), ...beside].map((path) => resolve(path)),
  );
  const found = paths.flatMap(reportedIn);
  if (found.length + grades.length === 0) return [...files];

  const reports = new Set(found.map(({ path }) => path));
  const folders = new Set(found.map(({ instanceFolder }) => instanceFolder));
  const isGraders = ({ path }: InputFile): boolean =>
    reports.has(resolve(path)) || (INSTANCE_FILE.test(basename(path)) && folders.has(dirname(resolve(path))));
  const given = new Set(grades.map((path) => resolve(path)));
  const traces = files.filter((file) => !isGraders(file) && !given.has(resolve(file.path)));
  const linker = new Linker(traces, formats, cache);
  const used = linker.linkReports(
    found,
    traces.filter((file) => !file.grades),
  );
  for (const path of grades) linker.linkGiven(path);

  const isUsed = new Set(used.map(({ path }) => path));
  const unused = files.filter(
    ({ path }) => reports.has(resolve(path)) && !isUsed.has(resolve(path)) && grades.length === 0,
  );
  return [...traces.map((file) => linker.linked(file)), ...unused];
}

class Linker {
  private readonly links = new Map<InputFile, GradeLink[]>();
  private readonly runs = new Map<InputFile, FiledRun[]>();

  constructor(
    private readonly files: readonly InputFile[],
    private readonly formats: GradeSources["formats"],
    private readonly cache: ResultCache | undefined,
  ) {}

  linked(file: InputFile): InputFile {
    const links = this.links.get(file);
    return links ? { ...file, grades: [...(file.grades ?? []), ...links] } : file;
  }

  /** Matches by path first, and opens traces only for the grades that are left. Returns those that found a run. */
  linkReports(grades: readonly FoundGrade[], files: readonly InputFile[], isGiven?: boolean): FoundGrade[] {
    const byPath = nearestGrades(
      files.map((file): FiledRun => ({ file, sourcePath: file.path, isAlone: true })),
      grades,
    );
    const tasks = new Set([...byPath.values()].flat().map(({ names }) => names[0]));
    const graded = new Set([...byPath.keys()].map(({ file }) => file));
    const left = grades.filter(({ names }) => !tasks.has(names[0]));
    const unnamed =
      left.length > 0 ? files.filter((file) => !graded.has(file)).flatMap((file) => this.runsIn(file)) : [];
    const matches = [...byPath, ...nearestGrades(unnamed, left)];
    for (const [run, own] of matches) this.add(run, { ...agreedGrade(own), isGiven });
    return matches.flatMap(([, own]) => own);
  }

  linkGiven(path: string): void {
    const isTable = !isFolder(path) && !/^\s*[[{]/.test(readText(path));
    const linked = isTable ? this.linkTable(path) : this.linkReports(gradesUnder([path]), this.files, true).length;
    if (linked > 0) return;
    const remedy = "Name each trace or its folder after its task, or give a table with `file` and `outcome` columns.";
    throw new TraceAgentError("none of these grades is of a run in the input", { path, remedy });
  }

  private linkTable(path: string): number {
    const labels = matchLabels(
      this.files.flatMap((file) => this.runsIn(file)),
      readLabels(path),
      path,
    );
    for (const [run, { passed, taskId }] of labels)
      this.add(run, { facts: { verified_pass: passed, task_id: taskId }, isGiven: true });
    return labels.size;
  }

  private add({ file, id, isAlone }: FiledRun, link: GradeLink): void {
    append(this.links, file, isAlone ? link : { ...link, run: id });
  }

  /** A fault in the file is reported when it is evaluated. */
  private runsIn(file: InputFile): FiledRun[] {
    return memo(this.runs, file, () => {
      const runs: Candidate[] = [];
      attempt(() => {
        const fresh = this.readRuns(file);
        for (const run of this.cache?.through(["runs", file], fresh) ?? fresh) runs.push(run);
      });
      return runs.map((run) => ({ ...run, file, isAlone: runs.length === 1 }));
    });
  }

  private *readRuns({ path, grades }: InputFile): Generator<Candidate> {
    const source = openSource(path);
    const task = readSidecar(path)?.task_id ?? grades?.[0]?.facts.task_id;
    for (const { id, taskId } of formatOf(source.head, this.formats)?.read(source) ?? [])
      yield { sourcePath: path, id, taskId: task ?? taskId };
  }
}
