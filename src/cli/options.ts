import { type Command, InvalidArgumentError, Option } from "commander";
import { TraceAgentError } from "../support/errors.js";

/** Only `eval` prints `markdown`. */
export type OutputFormat = "text" | "json" | "markdown";

export function formatOption(): Option {
  return new Option("--format <format>", "what to print on stdout").choices(["text", "json"]).default("text");
}

export function queueOption(): Option {
  return new Option("--queue <url>", "hand the jobs to `trace-agent worker` through Redis, as redis://host:port");
}

export function openOption(): Option {
  return new Option("--open", "open the report page, index.html, in a browser");
}

export function checkOpenFlag({ open, output }: { open?: boolean; output?: string }): void {
  if (open && !output) throw new TraceAgentError("--open has no page to open", { remedy: "Add --output DIR." });
}

export function inputOption(description = "a trace file, a folder, or - for stdin; may be repeated"): Option {
  return new Option("-i, --input <path>", description).argParser(repeatable);
}

export function repeatable(value: string, earlier: string[] | undefined): string[] {
  return [...(earlier ?? []), value];
}

function numberParser(accepts: (value: number) => boolean, wanted: string): (text: string) => number {
  return (text) => {
    const value = text.trim() === "" ? Number.NaN : Number(text);
    if (!accepts(value)) throw new InvalidArgumentError(`Give ${wanted}.`);
    return value;
  };
}

export const wholeNumber = numberParser((n) => Number.isSafeInteger(n) && n >= 0, "a whole number, 0 or more");
export const positiveInteger = numberParser((n) => Number.isSafeInteger(n) && n > 0, "a whole number, 1 or more");
export const positiveNumber = numberParser((n) => Number.isFinite(n) && n > 0, "a number above 0");
export const fraction = numberParser((n) => n >= 0 && n <= 1, "a fraction from 0 to 1, such as 0.8");

/** For `command.addHelpText("after", examples(...))`. */
export function examples(...commands: string[]): string {
  return `\n${commands.length === 1 ? "Example" : "Examples"}:\n${commands.map((line) => `  ${line}`).join("\n")}`;
}

export function gradesOption(): Option {
  return new Option(
    "--grades <path>",
    "reports that lie outside the input, or a table with `outcome` and `file`, `id` or `task_id`; may be repeated",
  ).argParser((path: string, earlier: string[] = []) => [...earlier, path]);
}

export function addResultCacheOptions(command: Command): Command {
  return command
    .addOption(
      new Option("--result-cache <dir>", "keep each file's analysis here, and read only what has changed").conflicts(
        "queue",
      ),
    )
    .option("--result-cache-size <mb>", "the most that it may hold (default: 512)", positiveInteger);
}
