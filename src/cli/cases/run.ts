import { join } from "node:path";
import { commandAgent, modelAgent } from "../../cases/agents.js";
import { readCases } from "../../cases/folder.js";
import { type PlayedCases, runCases } from "../../cases/run.js";
import type { TestCase } from "../../cases/schema.js";
import { readText } from "../../formats/input/text.js";
import { caseReportText, casesJunit } from "../../render/cases.js";
import { TraceAgentError } from "../../support/errors.js";
import { inputGuard, writeFiles } from "../../support/files.js";
import { jsonLinesText, jsonText } from "../../support/json.js";
import { type ModelFlags, modelSettings } from "../model-options.js";
import type { OutputFormat } from "../options.js";
import { note, print, printJson, progressLine } from "../output.js";

interface RunFlags extends ModelFlags {
  agentCommand?: string;
  prompt?: string;
  trials: number;
  timeout: number;
  output?: string;
  junit?: string;
  ci?: boolean;
  format: OutputFormat;
}

export async function runCommand(folder: string, flags: RunFlags): Promise<void> {
  const { output, junit } = flags;
  if (junit) inputGuard([folder, flags.prompt], "Give --junit another file.")(junit);
  const { runs, ...report } = await played(readCases(folder), flags);
  const files = new Map<string, string>();
  if (output) {
    files.set(join(output, "case_results.json"), jsonText(report));
    files.set(join(output, "case_runs.jsonl"), jsonLinesText(runs));
  }
  if (junit) files.set(junit, casesJunit(report));
  writeFiles(files);
  if (output) note(`The trials are in ${join(output, "case_runs.jsonl")}, which \`compare\` reads`);
  if (flags.format === "json") printJson(report);
  else print(caseReportText(report));
  if (flags.ci && report.summary.failed > 0) process.exitCode = 1;
}

async function played(cases: readonly TestCase[], flags: RunFlags): Promise<PlayedCases> {
  const options = { trials: flags.trials, timeoutSeconds: flags.timeout, onProgress: progressLine("trials") };
  const settings = modelSettings(flags);
  if (settings) {
    const prompt = flags.prompt === undefined ? undefined : readText(flags.prompt);
    const agent = modelAgent({ ...settings, timeoutSeconds: flags.timeout, prompt });
    return runCases(cases, agent, { ...options, concurrency: flags.concurrency ?? 4 });
  }
  if (!flags.agentCommand)
    throw new TraceAgentError("no agent was named", { remedy: "Add --agent-command or --model." });
  const { agent, stop } = commandAgent(flags.agentCommand);
  return runCases(cases, agent, options).finally(stop);
}
