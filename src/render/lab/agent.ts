import type { AgentAdvice, RecordedAgent } from "../../lab/agent/schema.js";
import type { Evaluation } from "../../lab/evaluate/schema.js";
import { counted } from "../../support/text.js";
import { type Block, bold, type Item, section } from "../blocks.js";
import type { Table } from "../table.js";

const ERROR_TYPES_NAMED = 2;

export const NO_GRADES =
  "No run has a grade or gold, so the lab can't say where your agent fails. Add a `reward` or `expected_calls` to the logs, or a sidecar.";

/** The recorded agent: where it loses runs, what a frozen node would do in its place, and what to change. */
export function agentBlocks(evaluation: Evaluation, mostAdvice?: number): Block[] {
  const { agent, agent_advice: advice = [] } = evaluation;
  if (!agent) return [];
  if (agent.passed + agent.failed === 0) return [NO_GRADES];
  return [
    { heading: lostRunsTitle(agent) },
    agent.failed > 0 && lostRunsTable(evaluation),
    section("What to change in it, from train alone (`lab explain --row-index N` shows a row)", {
      list: advice.slice(0, mostAdvice).map(adviceItem),
      numbered: true,
    }),
    section("Each frozen node in the agent's place, on dev and test", standInTable(evaluation)),
  ];
}

export function lostRunsTitle({ failed, runs, passed }: RecordedAgent): string {
  return `Your agent failed ${failed} of ${counted(runs, "run")}, and passed ${passed}`;
}

export function lostRunsTable({ agent, split_unit }: Evaluation): Table {
  const tasks = split_unit === "conversation" ? [] : ["Tasks"];
  return {
    header: ["Went wrong at", "Runs", ...tasks, "Not its fault", "Mostly"],
    rows: (agent?.stages ?? []).map((stage) => [
      stage.stage ?? "unknown",
      stage.runs,
      ...tasks.map(() => stage.tasks),
      stage.not_its_fault,
      stage.error_types
        .slice(0, ERROR_TYPES_NAMED)
        .map(({ error_type, runs }) => `${error_type} (${runs})`)
        .join(", "),
    ]),
  };
}

/** It has no rows where dev and test have no graded run. */
export function standInTable({ agent_failures: stages = [] }: Evaluation): Table {
  const isTried = stages.some(({ runs, passed_runs }) => runs + passed_runs > 0);
  return {
    header: ["Stage", "Failed there", "It would mend", `It would spoil, of ${stages[0]?.passed_runs} good`],
    rows: isTried
      ? stages.map((stage) => [stage.stage, stage.runs, stage.would_have_caught, stage.would_have_broken])
      : [],
  };
}

export function tieText(place: number): string {
  return `A tie with ${place}: the data can't say which gains more.`;
}

function adviceItem({ change, problem, evidence, rows, ties_with_previous }: AgentAdvice, place: number): Item {
  const read = rows.length > 0 ? ` Read ${rows.length > 1 ? "rows" : "row"} ${rows.join(", ")}.` : "";
  return {
    line: [bold(change)],
    under: [`Against ${problem}.${read}`, evidence, ...(ties_with_previous ? [tieText(place)] : [])],
  };
}
