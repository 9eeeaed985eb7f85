import type { Command } from "commander";
import { addCasesCommands } from "./commands/cases.js";
import { addCompareCommand } from "./commands/compare.js";
import { addDecideCommands } from "./commands/decide.js";
import { addEnvironmentCommands } from "./commands/environment.js";
import { addEvalCommand } from "./commands/eval.js";
import { addExportCommand } from "./commands/export.js";
import { addGuardCommands } from "./commands/guard.js";
import { addHarnessCommands } from "./commands/harness.js";
import { addLabCommands } from "./commands/lab.js";
import { addSessionCommands } from "./commands/sessions.js";
import { addWorkerCommand } from "./commands/worker.js";
import { createProgram } from "./program.js";

export function createCli(): Command {
  const program = createProgram("trace-agent").description(
    "Why an agent's run failed, which architecture its traces call for, and the cheapest safe next action.",
  );
  addEvalCommand(program);
  addCompareCommand(program);
  addCasesCommands(program);
  addSessionCommands(program);
  const lab = program.command("lab").description("design a cognitive graph from traces, freeze it and measure it");
  addLabCommands(lab);
  addEnvironmentCommands(lab);
  addGuardCommands(program, lab);
  addDecideCommands(program);
  addHarnessCommands(program);
  addExportCommand(program);
  addWorkerCommand(program);
  return program;
}
