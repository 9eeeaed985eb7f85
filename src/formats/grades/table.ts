import { parse } from "csv-parse/sync";
import { messageOf, TraceAgentError } from "../../support/errors.js";
import { oneLine } from "../../support/text.js";
import { readText } from "../input/text.js";

export interface Label {
  /** As the table spells it. Empty where the row names its run in another way. */
  file: string;
  /** The run's own id. */
  id: string | undefined;
  taskId: string | undefined;
  passed: boolean;
  line: number;
}

const DELIMITERS = ["\t", ";", ",", "|"];
const KEYS = ["file", "id", "task_id"];
const PASSED = /^(?:pass(?:ed)?|success(?:ful)?|succeeded|(?:re)?solved|ok|true|yes|y|1(?:[.,]0+)?)$/;
const FAILED = /^(?:fail(?:ed|ure)?|(?:un|not )(?:re)?solved|false|no|n|0(?:[.,]0+)?)$/;
const UNKNOWN = /^(?:|-|\?|#?n\/?a|nan|null|none|unknown|ungraded)$/;
/** What the report page puts before a cell, so that a spreadsheet doesn't take it for a formula. */
const KEEPS_AS_TEXT = /^'(?=[=+@-])/;
/** A title or a spreadsheet's `sep=` line may stand above the header. */
const HEADER_WITHIN_LINES = 30;

function plain(cell: string | undefined): string {
  return (cell ?? "")
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .trim()
    .toLowerCase();
}

/** The header is the first line that some delimiter splits into `outcome` and a key. */
function findHeader(lines: readonly string[]): { index: number; delimiter: string } | undefined {
  for (const [index, line] of lines.slice(0, HEADER_WITHIN_LINES).entries()) {
    for (const delimiter of DELIMITERS) {
      const names = line.split(delimiter).map((cell) => plain(cell.replaceAll('"', "")));
      if (KEYS.some((key) => names.includes(key)) && names.includes("outcome")) return { index, delimiter };
    }
  }
  return undefined;
}

/** Reads a table with `outcome` and `file`, `id` or `task_id`, however it was saved. Rows with no outcome are left out. */
export function readLabels(path: string): Label[] {
  const lines = readText(path).split(/\r|\n/);
  const header = findHeader(lines);
  if (!header) {
    const remedy =
      "Save it as CSV or TSV, with a header such as `file,outcome`. An `id` or a `task_id` can stand in for the file.";
    throw new TraceAgentError("no `file` and `outcome` columns found", { path, remedy });
  }
  const [head, ...rows] = rowsOf(lines.slice(header.index).join("\n"), header.delimiter, header.index, path);
  const names = head?.cells.map(plain) ?? [];
  return rows.flatMap(({ cells, line }) => {
    const cell = (name: string): string => cells[names.indexOf(name)]?.trim().replace(KEEPS_AS_TEXT, "") ?? "";
    const outcome = plain(cell("outcome"));
    if (UNKNOWN.test(outcome) || outcome === "outcome" || cell("file").startsWith("#")) return [];
    const place = `line ${line}`;
    if (!PASSED.test(outcome) && !FAILED.test(outcome)) {
      const remedy = "Write pass or fail, or leave it empty.";
      throw new TraceAgentError(`"${oneLine(cell("outcome"), 40)}" is no outcome`, { path, place, remedy });
    }
    if (!KEYS.some(cell))
      throw new TraceAgentError("this outcome has no file", { path, place, remedy: "Name its trace." });
    return [
      {
        file: cell("file"),
        id: cell("id") || undefined,
        taskId: cell("task_id") || undefined,
        passed: PASSED.test(outcome),
        line,
      },
    ];
  });
}

function rowsOf(
  text: string,
  delimiter: string,
  linesAbove: number,
  path: string,
): { cells: string[]; line: number }[] {
  const rows: { cells: string[]; line: number }[] = [];
  try {
    parse(text, {
      delimiter,
      ltrim: delimiter !== "\t",
      relax_column_count: true,
      relax_quotes: true,
      on_record: (cells, { lines }) => void rows.push({ cells, line: lines + linesAbove }),
    });
  } catch (error) {
    const place = `after line ${rows.at(-1)?.line ?? linesAbove}`;
    throw new TraceAgentError(messageOf(error).split(":", 1)[0] ?? "", {
      path,
      place,
      remedy: "Check that row's quotes.",
    });
  }
  return rows;
}
