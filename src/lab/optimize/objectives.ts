import type { ModelRole } from "../../graph/llm/schema.js";
import { proposedCall } from "../../graph/nodes/plan.js";
import { missingArguments } from "../../graph/nodes/readiness.js";
import { givenTool } from "../../graph/nodes/reason.js";
import type { Slots } from "../../graph/slots.js";
import { bareCall } from "../../trace/events.js";
import { findTool, type ToolRegistry } from "../../trace/tools.js";
import { comparedArguments, isRight } from "../labels.js";
import type { Turn } from "../rows.js";

/** How a node did on a turn, in terms that the model which revises its prompt can read. */
export interface Verdict {
  isRight: boolean;
  given?: unknown;
  answered: unknown;
  expected: unknown;
}

/** What it means for one role to do its own job. The other roles stay as they are. */
export interface Objective {
  measure: string;
  /** For a role that could score by always acting: the turns at which the agent only spoke count too. */
  withSpokenTurns?: boolean;
  /** Slots filled beforehand. The one that is ever taken from a label is the tool, as in `argument_match`. */
  given?(turn: Turn): Partial<Slots>;
  /** Whether the model would be asked, judging by the slots of the graph without it. */
  applies(turn: Turn, slots: Partial<Slots>, registry: ToolRegistry): boolean;
  verdict(turn: Turn, slots: Partial<Slots>, registry: ToolRegistry): Verdict;
}

const effectsOf = ({ calls }: Turn, registry: ToolRegistry): (string | undefined)[] =>
  calls.map(({ name }) => findTool(registry, name)?.effect);

export const OBJECTIVES: Record<ModelRole, Objective> = {
  perceive: {
    measure: "right_intent",
    applies: () => true,
    verdict: (turn, { perception }, registry) => ({
      isRight: effectsOf(turn, registry).some((effect) => effect === perception?.intent),
      answered: { intent: perception?.intent },
      expected: { intent: effectsOf(turn, registry)[0] },
    }),
  },
  reason: {
    measure: "tool_accuracy",
    applies: () => true,
    verdict: ({ calls }, { reasoning }) => ({
      isRight: calls.some(({ name }) => name === reasoning?.tool),
      answered: { tool: reasoning?.tool },
      expected: { tool: calls[0]?.name },
    }),
  },
  grounding: {
    measure: "argument_match",
    given: ({ calls }) => ({ reasoning: givenTool(calls[0]?.name ?? "") }),
    applies: ({ calls: [first] }, _slots, registry) =>
      first !== undefined && comparedArguments(first, registry).length > 0,
    verdict: (turn, slots, registry) => ({
      isRight: isRight(proposedCall(slots), turn, registry),
      given: { tool: findTool(registry, proposedCall(slots).name) },
      answered: slots.grounding?.fields.map(({ name, value, source }) => ({ name, value, source })),
      expected: { arguments: turn.calls[0]?.arguments },
    }),
  },
  readiness: {
    measure: "right_hold",
    withSpokenTurns: true,
    applies: (_turn, slots, registry) => {
      const call = proposedCall(slots);
      return missingArguments(findTool(registry, call.name), call.arguments).length === 0;
    },
    verdict: (turn, slots, registry) => {
      const ready = isRight(proposedCall(slots), turn, registry);
      return {
        isRight: slots.readiness?.ready === ready,
        given: { proposed_call: proposedCall(slots) },
        answered: { ready: slots.readiness?.ready, reasons: slots.readiness?.reasons },
        expected: { ready },
      };
    },
  },
  plan: {
    measure: "right_step",
    withSpokenTurns: true,
    applies: () => true,
    verdict: (turn, { plan, ...slots }, registry) => ({
      isRight:
        plan?.step === "call" || plan?.step === "look_up"
          ? isRight(plan.call, turn, registry)
          : turn.calls.length === 0,
      given: { proposed_call: proposedCall(slots), held_because: slots.readiness?.reasons },
      answered: { step: plan?.step, reason: plan?.reason },
      expected: turn.calls.length > 0 ? { the_agent_called: turn.calls.map(bareCall) } : "the agent spoke to the user",
    }),
  },
};
