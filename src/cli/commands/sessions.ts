import { type Command, Option } from "commander";
import { addResultCacheOptions, examples, formatOption, inputOption, positiveInteger } from "../options.js";

/** The commands for people who have sessions and no grader. */
export function addSessionCommands(program: Command): void {
  const waste = program
    .command("waste")
    .description("show the frictions that recur across runs, the costliest first, each with a line for AGENTS.md")
    .addOption(
      inputOption("a trace file or a folder; may be repeated (default: this machine's Codex and Claude Code sessions)"),
    )
    .option("-o, --output <dir>", "write waste.json and waste.md here")
    .addOption(formatOption())
    .option("--workers <n>", "how many threads to use (default: by the size of the input)", positiveInteger);
  addResultCacheOptions(waste)
    .addHelpText("after", examples("trace-agent waste", "trace-agent waste --input runs/ --format json"))
    .action(async (flags) => (await import("../waste/run.js")).runWaste(flags));

  program
    .command("hook")
    .description("answer one hook payload of Claude Code or Codex on stdin: check a call, or a turn that ends")
    .option("--config <file>", "your own rules (default: the nearest trace-agent.config.json)")
    .addOption(
      new Option("--print-settings [agent]", "print the settings that turn the hook on")
        .choices(["claude", "codex"])
        .preset("claude"),
    )
    .addHelpText("after", examples("trace-agent hook --print-settings"))
    .action(async (flags) => (await import("../hook/run.js")).runHook(flags));
}
