import { existsSync } from "node:fs";
import { is, textsOf } from "../../request/wording/wording.js";
import { DeadEnd } from "../tools/dead-end.js";
import { composeChange } from "./compose.js";
import {
  type Answer,
  type Job,
  needsModel,
  refuseOtherCommands,
  stopAtDeadEnd,
  tryTool,
  useTool,
  verdictOn,
} from "./job.js";
import { literalChange } from "./literal-change.js";
import { checksOf, searchTerms, targetFiles } from "./targets.js";

const NO_FILE = "the request names no file that the workspace has: name one, or give --file";

export async function verify(job: Job): Promise<Answer> {
  refuseOtherCommands(job);
  const files = job.wording.concepts.has("TEST_FILE") ? targetFiles(job) : [];
  const path = files.length === 1 ? files[0] : undefined;
  for (const check of checksOf(job.wording)) await tryTool(job, { tool: "test_runner", arguments: { check, path } });
  const missed = job.steps.filter((step) => step.fallback);
  // One check that the project lacks does not undo the others.
  stopAtDeadEnd(missed.find((step) => missed.length === job.steps.length || step.fallback?.kind !== "unavailable"));
  const verdict = verdictOn(job.steps);
  return { ...verdict, answer: [verdict.answer, ...missed.map(({ output }) => `Not run: ${output}.`)].join(" ") };
}

export async function edit(job: Job): Promise<Answer> {
  const { tokens } = job.wording;
  const files = tokens.filter((token) => is(token, "FILE"));
  // In "add .env to .gitignore", the file that changes is the one after the preposition.
  const target = files.findLast((file) => is(tokens[tokens.indexOf(file) - 1], "IN", "TO", "THE")) ?? files[0];
  const others = tokens.filter((token) => token === target || !is(token, "FILE", "OUTSIDE_PATH"));
  const path =
    isNewFile(job) && target ? target.text : targetFiles({ ...job, wording: { ...job.wording, tokens: others } })[0];
  const place = job.workspace.admit(path ?? (await definingFile(job)));
  const exists = existsSync(place.absolute);
  if (others.every((token) => is(token, "DELETE", "FILE", "FILE_WORD", "THE", "FILLER", "CAN_YOU"))) {
    throw new DeadEnd("unavailable", `no tool deletes a file: remove ${place.path} yourself`);
  }

  let change = target && literalChange(job.wording, target, exists);
  if (!change) {
    const creates = (["ADD", "WRITE", "MAKE"] as const).some((verb) => job.wording.concepts.has(verb));
    if (!exists && !creates) throw new DeadEnd("empty_or_invalid", `${place.path} does not exist in the workspace`);
    const reading = exists ? await tryTool(job, { tool: "read_file", arguments: { path: place.path } }) : undefined;
    if (reading?.fallback?.kind !== "empty_or_invalid") stopAtDeadEnd(reading);
    if (!job.model) return needsModel(`Nothing was written. Composing the change to ${place.path}`);
    change = await composeChange(job, job.model, place.path);
  }
  await useTool(job, { tool: "write_file", arguments: { ...change, path: place.path } });
  return verdictOn(job.steps);
}

/** "Create notes.md" means a file at that very path, whatever lies deeper under the same name. */
function isNewFile({ wording: { tokens } }: Job): boolean {
  const [verb, object] = tokens.filter((token) => !is(token, "FILLER", "CAN_YOU", "A", "THE", "FILE_WORD", "NAMED"));
  return is(verb, "ADD", "MAKE") && is(object, "FILE") && textsOf(tokens, "FILE").length === 1;
}

/** For a request that names a symbol and no file: the one file that has it. */
async function definingFile(job: Job): Promise<string> {
  const terms = textsOf(job.wording.tokens, "SYMBOL").length > 0 ? searchTerms(job.wording) : [];
  if (terms.length === 0) throw new DeadEnd("empty_or_invalid", NO_FILE);
  const [only, ...others] = (await useTool(job, { tool: "code_search", arguments: { terms } })).paths;
  if (only && others.length === 0) return only;
  throw new DeadEnd("empty_or_invalid", `${terms.join(" or ")} is in several files: name the one that you mean`);
}
