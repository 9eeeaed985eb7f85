import { type Command, Option } from "commander";
import {
  examples,
  formatOption,
  gradesOption,
  inputOption,
  positiveInteger,
  positiveNumber,
  wholeNumber,
} from "../options.js";

export function addCasesCommands(program: Command): void {
  const cases = program.command("cases").description("turn recorded runs into tests, and run them against your agent");

  cases
    .command("make")
    .description("write a case for each failed run, from the message where it went wrong")
    .addOption(inputOption().makeOptionMandatory())
    .requiredOption("-o, --output <dir>", "the folder of the cases; those that are there already are kept")
    .option("--passed", "write a case for each passed run's last write instead")
    .option("--tools <file>", "the tools' schemas (default: as recorded, else inferred from the calls)")
    .addOption(gradesOption())
    .addOption(formatOption())
    .addHelpText("after", examples("trace-agent cases make --input results.json --output cases/"))
    .action(async (flags) => (await import("../cases/make.js")).makeCommand(flags));

  cases
    .command("run")
    .description("play each case against a command or a model")
    .argument("<dir>", "a folder of cases, or one case")
    .addOption(
      new Option(
        "--agent-command <command>",
        "your agent: it reads a request a line, and answers each with a message",
      ).conflicts(["model", "baseUrl", "prompt", "maxCalls", "concurrency"]),
    )
    .option("--trials <n>", "how often each case is played; it must pass every time", positiveInteger, 1)
    .option("--timeout <seconds>", "for each answer", positiveNumber, 60)
    .option("-o, --output <dir>", "write case_results.json here, and case_runs.jsonl for `compare`")
    .option("--junit <file>", "write a JUnit report")
    .option("--ci", "exit 1 when a case fails")
    .addOption(formatOption())
    .optionsGroup("A model as the agent (any chat-completions server; the key comes from OPENAI_API_KEY):")
    .option("--model <name>", "the model to ask")
    .option("--base-url <url>", "its server (default: OPENAI_BASE_URL)")
    .option("--prompt <file>", "its system prompt (default: the recorded one)")
    .option("--max-calls <n>", "send at most this many requests, retries included", wholeNumber)
    .option("--concurrency <n>", "requests in flight (default: 4)", positiveInteger)
    .addOption(new Option("--no-cache", "as for other commands; a case's answers are never cached").hideHelp())
    .addHelpText(
      "after",
      examples(
        'trace-agent cases run cases/ --agent-command "node agent.mjs" --ci',
        "trace-agent cases run cases/ --model qwen3:8b --base-url http://localhost:11434/v1 --prompt prompt.md --trials 3",
      ),
    )
    .action(async (folder, flags) => (await import("../cases/run.js")).runCommand(folder, flags));
}
