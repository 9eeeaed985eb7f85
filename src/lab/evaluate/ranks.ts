import { conversationOf } from "../../conversation/conversation.js";
import { chooserFor } from "../../graph/grounding/chooser.js";
import { follow } from "../../graph/grounding/follow.js";
import { probabilitiesOf } from "../../graph/grounding/scoring.js";
import { partsOf } from "../../graph/grounding/slots.js";
import { toolChances } from "../../graph/nodes/reason.js";
import type { FittedGraph } from "../../graph/schema.js";
import { rounded } from "../../stats/numbers.js";
import type { Json } from "../../support/json.js";
import { findTool } from "../../trace/tools.js";
import { perceptionOf } from "../bench.js";
import type { Turn } from "../rows.js";

/** How the graph's weights rated something that the agent chose, and the graph did not. */
export interface Rank {
  /** Null for the tool. */
  argument: string | null;
  /** Absent for a value that was no candidate. */
  value?: Json;
  /** From 1. Absent for a member of a list, which is judged alone, and for what was no candidate. */
  place?: number;
  of?: number;
  probability?: number;
}

export function toolRank(graph: FittedGraph, turn: Turn): Rank {
  const tools = toolChances(perceptionOf(turn), graph.models.selection, graph).sort(
    (a, b) => b.confidence - a.confidence,
  );
  const at = tools.findIndex(({ tool }) => turn.calls.some(({ name }) => name === tool));
  const found = tools[at];
  return found
    ? { argument: null, value: found.tool, place: at + 1, of: tools.length, probability: rounded(found.confidence) }
    : { argument: null };
}

/** For the first call's tool. Each value is rated given the agent's own values before it. */
export function valueRanks(
  { models: { grounding }, tools }: FittedGraph,
  { context, calls }: Turn,
  faults: readonly string[],
): Rank[] {
  const tool = findTool({ tools }, calls[0]?.name ?? "");
  if (!tool) return [];
  const own = calls.filter(({ name }) => name === tool.name).map((call) => call.arguments);
  const steps = follow(chooserFor(conversationOf(context), tool), partsOf(tool, grounding), own);
  return steps.flatMap((step): Rank | [] => {
    const {
      slot,
      options,
      right: [position = 0],
    } = step;
    const option = options[position];
    if (!faults.includes(slot.path[0] as string) || option === "nothing") return [];
    if (typeof option !== "object") return { argument: slot.key };
    const chances = probabilitiesOf(grounding, step);
    const chance = chances[position] ?? 0;
    const rivals = chances.filter((_, at) => typeof options[at] === "object");
    const order =
      slot.role === "lead" ? {} : { place: 1 + rivals.filter((other) => other > chance).length, of: rivals.length };
    return { argument: slot.key, value: option.value, ...order, probability: rounded(chance) };
  });
}
