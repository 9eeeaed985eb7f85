import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { CASE_ENDING } from "../../cases/folder.js";
import { makeCases } from "../../cases/make.js";
import { checksLittle } from "../../cases/match.js";
import type { MadeCases } from "../../cases/schema.js";
import { HOW_TO_GRADE } from "../../diagnose/grades.js";
import { openAiTool } from "../../formats/chat/write.js";
import { planInputs } from "../../formats/plan.js";
import { streamPlanned } from "../../formats/read.js";
import { readTools } from "../../lab/convert/registry.js";
import { madeCasesText } from "../../render/cases.js";
import { writeFiles } from "../../support/files.js";
import { jsonText } from "../../support/json.js";
import { maskSecrets } from "../../support/secrets.js";
import type { OutputFormat } from "../options.js";
import { note, print, printJson } from "../output.js";

interface MakeFlags {
  input: string[];
  output: string;
  passed?: boolean;
  tools?: string;
  grades?: string[];
  format: OutputFormat;
}

export function makeCommand({ input, output, passed, tools, grades, format }: MakeFlags): void {
  const declared = tools === undefined ? undefined : readTools(tools);
  // A case holds messages, so it would be read as a chat log.
  const files = planInputs(input, { grades }).filter(({ path }) => !path.endsWith(CASE_ENDING));
  const traces = [
    ...streamPlanned(files, input, {
      onSkip: (path, reason) => note(`skipped ${path}: ${reason}`),
      onError: (_, { message }) => {
        note(`error: ${maskSecrets(message)}`);
        process.exitCode = 2;
      },
    }),
  ];
  const skipped: MadeCases["skipped"] = [];
  const cases = makeCases(traces, {
    passed,
    tools: declared && "tools" in declared ? declared.tools.map(openAiTool) : declared,
    onSkip: (run) => skipped.push(run),
  }).map((testCase) => {
    const path = join(output, testCase.name + CASE_ENDING);
    return { testCase, path, kept: existsSync(path) };
  });
  mkdirSync(output, { recursive: true });
  writeFiles(cases.filter(({ kept }) => !kept).map(({ path, testCase }) => [path, jsonText(testCase)]));
  const made: MadeCases = {
    schema_version: 1,
    cases: cases.map(({ testCase, ...file }) => ({
      case: testCase.name,
      ...file,
      checks_little: checksLittle(testCase),
    })),
    skipped,
  };
  if (traces.every(({ grade }) => !grade)) note(`No run has a grade. ${HOW_TO_GRADE}`);
  if (format === "json") printJson(made);
  else print(madeCasesText(made, output));
}
