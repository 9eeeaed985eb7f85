import type { Analysis } from "../diagnose/analyse.js";
import { uncommunicated } from "../domains/outcome.js";
import { type CallEvent, isAgentCall, succeeded, type ToolCall, type TraceEvent } from "../trace/events.js";
import { findTool, type ToolRegistry } from "../trace/tools.js";
import { fits, patternOf } from "./match.js";
import type { CallPattern, Expectation, TestCase } from "./schema.js";

export type Expectations = Pick<TestCase, "must" | "must_not" | "other_writes">;

/** What would have avoided a run's first fault. `later` are its events from where the case starts. */
export function toMend(
  { diagnosis, facts }: Analysis,
  later: readonly TraceEvent[],
  tools: ToolRegistry,
): Expectations {
  const pattern = (call: ToolCall): CallPattern => patternOf(call, findTool(tools, call.name));
  const gold = facts.goldCase?.gold;
  const said = facts.conversation?.agentMessages.map(({ event }) => event.text) ?? [];
  const unsaid = uncommunicated(gold?.communicate ?? [], said).map((says) => ({ says }));
  const isAboutWords = diagnosis.faulty_call === null && unsaid.length > 0;
  const { expected, actual } = (!isAboutWords && diagnosis.comparisons?.[0]) || {};
  if (!gold || !(expected || actual || isAboutWords)) return fromSuspicion(diagnosis.faulty_call, later, pattern);

  // What the run got wrong with other tools is no concern of this case.
  const isElsewhere = ({ name }: ToolCall): boolean =>
    name !== expected?.name && name !== actual?.name && findTool(tools, name)?.effect === "write";
  const others = later.filter(isAgentCall).filter(isElsewhere);
  return {
    must: expected ? [pattern(expected)] : isAboutWords ? unsaid : [],
    must_not: actual ? [pattern(actual)] : [],
    other_writes: writesBut([...gold.actions.filter(({ by }) => by === "agent"), ...others.filter(succeeded)], tools),
  };
}

/** With neither gold nor a passing run, all that is known is which tool the diagnosis suspects. */
function fromSuspicion(
  faultyCall: string | null | undefined,
  later: readonly TraceEvent[],
  pattern: (call: ToolCall) => CallPattern,
): Expectations {
  const tool = faultyCall?.slice(0, faultyCall.lastIndexOf("("));
  const made = later.filter(isAgentCall).find(({ name }) => name === tool);
  return { must: tool && !made ? [{ call: tool }] : [], must_not: made ? [pattern(made)] : [] };
}

/** The write that a passed run made last. Those that it made in the same message may come with it. */
export function toRepeat(write: CallEvent, later: readonly TraceEvent[], tools: ToolRegistry): Expectations {
  const others = later.filter(isAgentCall).filter((call) => call !== write && succeeded(call));
  return {
    must: [patternOf(write, findTool(tools, write.name))],
    must_not: [],
    other_writes: writesBut(others, tools),
  };
}

/** The agent's first step among the events, for a case that has nothing better to forbid. */
export function firstStep(later: readonly TraceEvent[], tools: ToolRegistry): Expectation[] {
  const first = later.find((event) => isAgentCall(event) || (event.type === "message" && event.role === "assistant"));
  if (!first) return [];
  return [first.type === "call" ? patternOf(first, findTool(tools, first.name)) : { says: first.text }];
}

function writesBut(calls: readonly ToolCall[], registry: ToolRegistry): TestCase["other_writes"] {
  const tools = registry.tools.filter(({ effect }) => effect !== "read").map(({ name }) => name);
  const allowed: CallPattern[] = [];
  for (const call of calls) {
    if (tools.includes(call.name) && !allowed.some((known) => fits(known, call)))
      allowed.push(patternOf(call, findTool(registry, call.name)));
  }
  return { tools, allowed };
}
