import type { Command } from "commander";
import type { CompareFlags } from "../compare/run.js";
import { addResultCacheOptions, examples, formatOption, gradesOption, openOption } from "../options.js";

export function addCompareCommand(parent: Command): void {
  const compare = parent
    .command("compare")
    .description("say whether a change helped: pair two sets of runs by task")
    .argument("<baseline>", "the runs before the change: a trace file, a folder, or - for stdin")
    .argument("<candidate>", "the runs after it")
    .option("-o, --output <dir>", "write comparison.json, comparison.md and index.html here")
    .addOption(openOption())
    .addOption(formatOption())
    .option("--ci", "exit 1 if the candidate is clearly worse")
    .addOption(gradesOption())
    .option("--trust-traces", "count a run that has no grade and no visible failure as passed");
  addResultCacheOptions(compare)
    .addHelpText(
      "after",
      examples(
        "trace-agent compare before/results.json after/results.json",
        "trace-agent compare runs/main runs/branch --ci --output out/compare",
      ),
    )
    .action(async (baseline: string, candidate: string, flags: CompareFlags) => {
      const { runCompare } = await import("../compare/run.js");
      await runCompare(baseline, candidate, flags);
    });
}
