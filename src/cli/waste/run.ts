import { join } from "node:path";
import type { ResultCacheOptions } from "../../formats/result-cache.js";
import { sessionFolders } from "../../formats/session-folders.js";
import { findWaste } from "../../jobs/waste.js";
import { wasteMarkdown, wasteText } from "../../render/waste.js";
import { TraceAgentError } from "../../support/errors.js";
import { inputGuard, isFolder, writeFiles } from "../../support/files.js";
import { jsonText } from "../../support/json.js";
import type { OutputFormat } from "../options.js";
import { note, print, printJson, progressLine } from "../output.js";

export interface WasteFlags extends ResultCacheOptions {
  input?: string[];
  output?: string;
  format?: OutputFormat;
  workers?: number;
}

export async function runWaste({ input, output, format, workers, ...caching }: WasteFlags): Promise<void> {
  const onProgress = progressLine("files read");
  const report = await findWaste(input ?? ownSessions(), {
    byProject: !input,
    workers: workers ?? "auto",
    onProgress,
    ...caching,
  });
  if (output) {
    const files = new Map([
      [join(output, "waste.json"), jsonText(report)],
      [join(output, "waste.md"), wasteMarkdown(report)],
    ]);
    [...files.keys()].forEach(inputGuard(report.inputs, "Give --output another folder."));
    writeFiles(files);
    note(`Reports are in ${output}; start with waste.md`);
  }
  if (format === "json") printJson(report);
  else print(wasteText(report));
  for (const { message } of report.errors) note(`error: ${message}`);
  if (report.errors.length > 0) process.exitCode = 2;
}

function ownSessions(): string[] {
  const places = Object.values(sessionFolders());
  const found = places.filter(isFolder);
  if (found.length === 0)
    throw new TraceAgentError(`there are no sessions in ${places.join(" or ")}`, {
      remedy: "Name the traces with --input.",
    });
  note(`Looked in ${places.map((place) => (found.includes(place) ? place : `${place} (not there)`)).join(" and ")}.`);
  return found;
}
