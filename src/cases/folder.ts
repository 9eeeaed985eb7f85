import { discoverFiles } from "../formats/input/discover.js";
import { readJson } from "../formats/input/text.js";
import { TraceAgentError } from "../support/errors.js";
import { validated } from "../support/validate.js";
import { type TestCase, testCaseSchema } from "./schema.js";

export const CASE_ENDING = ".case.json";

/** The cases in a folder and below it, or the one in a file. */
export function readCases(path: string): TestCase[] {
  const files = discoverFiles([path]).filter((file) => file.named || file.path.endsWith(CASE_ENDING));
  if (files.length === 0)
    throw new TraceAgentError(`it holds no *${CASE_ENDING} file`, { path, remedy: "Run `cases make` first." });
  const pathOf = new Map<string, string>();
  return files.map((file) => {
    const place = { path: file.path, remedy: "Mend it, or make it again with `cases make`." };
    const testCase = validated(testCaseSchema, readJson(file.path), "case", place);
    const twin = pathOf.get(testCase.name);
    if (twin)
      throw new TraceAgentError(`its name is also that of ${twin}`, { ...place, remedy: "Rename one of them." });
    pathOf.set(testCase.name, file.path);
    return testCase;
  });
}
