import { type Command, InvalidArgumentError } from "commander";
import type { FailOn } from "../../diagnose/gate.js";
import type { EvalFlags } from "../eval/run.js";
import { addSpendingOptions } from "../model-options.js";
import {
  addResultCacheOptions,
  examples,
  formatOption,
  fraction,
  gradesOption,
  inputOption,
  openOption,
  positiveInteger,
  queueOption,
} from "../options.js";

function failOnList(text: string, earlier: FailOn[] = []): FailOn[] {
  const isCondition = (word: string): word is FailOn => word === "failed" || word === "medium" || word === "high";
  const words = text.split(",").map((word) => word.trim());
  if (!words.every(isCondition)) throw new InvalidArgumentError("Give failed, medium or high.");
  return [...earlier, ...words];
}

export function addDiagnosisOptions(command: Command): Command {
  return command
    .option("--config <file>", "your own rules, and patterns to silence (default: ./trace-agent.config.json)")
    .option("--domain-dir <dir>", "a domain's db.json: test each diagnosis by correcting the call and replaying")
    .option("--risk-model <file>", "score coding runs with a model from `calibrate --fit`");
}

/** Every flag of `eval` but `--input` and `--output`, whose defaults differ from command to command. */
export function addEvalOptions(command: Command): Command {
  command
    .addOption(formatOption().choices(["text", "json", "markdown"]))
    .addOption(openOption())
    .option("--ci", "exit 1 if any run failed, could not be graded, or has a medium- or high-risk finding")
    .option("--fail-on <condition>", "exit 1 on this instead: failed, medium or high; may be repeated", failOnList)
    .option("--min-pass-rate <rate>", "exit 1 below this pass rate instead, such as 0.8; needs grades", fraction)
    .addOption(gradesOption())
    .option("--trust-traces", "count a run that has no grade and no visible failure as passed")
    .option("--junit <file>", "write a JUnit report")
    .option("--annotations", "print the findings on stderr as annotations for GitHub Actions")
    .option("--in-progress", "take a session that is still being written as in progress, not as failed")
    .option("--task <text>", "what the agent was asked, for a stream that doesn't record it")
    .option(
      "--diff <file>",
      "the workspace's final diff, for a stream that doesn't record it; with no --input, the diff is judged alone",
    );
  addResultCacheOptions(addDiagnosisOptions(command))
    .option("--show-secrets", "leave keys and tokens unmasked")
    .option("--workers <n>", "how many threads to use (default: by the size of the input)", positiveInteger)
    .addOption(queueOption().conflicts(["judge", "model", "baseUrl", "dryRun"]))
    .option("-q, --quiet", "print no text report, progress or notes")
    .option("--judge", "add a model's second opinion where the rules are unsure; needs --model");
  return addSpendingOptions(command);
}

/** Makes `command` the eval command: a subcommand of `trace-agent`, or all of `trace-eval`. */
export function defineEval(command: Command, invocation: string): Command {
  command
    .description("say why runs failed: the step, the cause, whose fault, and what to change")
    .addOption(inputOption())
    .option("-o, --output <dir>", "write the reports here");
  return addEvalOptions(command)
    .addHelpText(
      "after",
      examples(
        `${invocation} --input examples/codex_failed_run_001.jsonl --output out/codex_eval`,
        `${invocation} --input runs/ --min-pass-rate 0.8 --junit out/junit.xml`,
      ),
    )
    .action(async ({ input, ...flags }: Omit<EvalFlags, "input"> & { input?: string[] }) => {
      const paths =
        input ??
        (flags.diff ? [flags.diff] : command.error("error: required option '-i, --input <path>' not specified"));
      const { runEval } = await import("../eval/run.js");
      await runEval({ ...flags, input: paths, diffAlone: !input });
    });
}

export function addEvalCommand(program: Command): void {
  defineEval(program.command("eval"), "trace-agent eval");
}
