import { forgetView } from "../conversation/conversation.js";
import { type ExecuteOptions, execute } from "../graph/execute.js";
import type { Grounding } from "../graph/grounding/ground.js";
import { wiringOf } from "../graph/load.js";
import { groundTool, plannerOf, realNodes, stubNodes } from "../graph/nodes/index.js";
import { perceive } from "../graph/nodes/perceive.js";
import type { Planner } from "../graph/nodes/plan.js";
import { reason } from "../graph/nodes/reason.js";
import { ROLES } from "../graph/roles.js";
import type { FittedGraph, FrozenGraph, GroundingMode } from "../graph/schema.js";
import type { Nodes, Perception, Reasoning, Slots } from "../graph/slots.js";
import { edgesAmong, type Wiring, wire, without } from "../graph/wiring.js";
import { memo } from "../support/memo.js";
import type { ToolRegistry } from "../trace/tools.js";
import { oracleNodes } from "./oracles.js";
import type { Turn } from "./rows.js";
import { asksModel, type Mode, type ModelMode, type Variant } from "./variants.js";

/** A graph under test. `registry` judges its calls, and may know tools that the graph does not. */
export interface Subject {
  graph: FittedGraph;
  wiring: Wiring;
  mode: GroundingMode;
  registry: ToolRegistry;
}

export type RunVariant = (variant: Omit<Variant, "name">, options?: ExecuteOptions) => Promise<Partial<Slots>>;

const ALL_ROLES = wire(ROLES, edgesAmong(ROLES));

export function subjectOf(graph: FrozenGraph, registry: ToolRegistry = graph): Subject {
  return { graph, wiring: wiringOf(graph), mode: graph.grounding_mode, registry };
}

/** What a graph's real nodes have worked out about one turn. */
interface Known {
  reasonings: Map<Perception | undefined, Reasoning>;
  groundings: Map<string, Grounding>;
}

const perceptions = new WeakMap<Turn, Perception>();
const knownByGraph = new WeakMap<FittedGraph, WeakMap<Turn, Known>>();

export function perceptionOf(turn: Turn): Perception {
  return memo(perceptions, turn, () => perceive(turn.context));
}

/** Runs variants of a graph on one turn. What they have in common is worked out once. */
export function benchFor({ graph, wiring, mode, registry }: Subject, turn: Turn): RunVariant {
  const { context } = turn;
  const byTurn = memo(knownByGraph, graph, () => new WeakMap<Turn, Known>());
  const { reasonings, groundings } = memo(
    byTurn,
    turn,
    (): Known => ({ reasonings: new Map(), groundings: new Map() }),
  );
  const plannerFor = (grounding: GroundingMode): Planner => ({
    ...plannerOf(graph, grounding),
    ground: (_, tool) => memo(groundings, `${grounding} ${tool}`, () => groundTool(graph, grounding, context, tool)),
  });
  const planners = { deterministic: plannerFor("deterministic"), learned: plannerFor("learned") };
  const real: Nodes = {
    ...realNodes(graph, mode, planners[mode]),
    perceive: () => perceptionOf(turn),
    reason: ({ perception }) => memo(reasonings, perception, () => reason(perception, graph.models.selection, graph)),
  };
  const implementations: Record<Exclude<Mode, ModelMode>, Nodes> = {
    real,
    disabled: real,
    stub: stubNodes(graph),
    oracle: oracleNodes(turn, registry, real, planners[mode]),
    deterministic: realNodes(graph, "deterministic", planners.deterministic),
    learned: realNodes(graph, "learned", planners.learned),
  };
  return ({ modes, nodes: own }, options) => {
    const nodes = { ...real, ...own };
    // The ceiling has every role, also those that the graph does without.
    let wired = ROLES.every((role) => modes[role] === "oracle") ? ALL_ROLES : wiring;
    for (const role of ROLES) {
      const swap = modes[role];
      if (swap === "disabled") wired = without(wired, role);
      else if (swap && !asksModel(swap)) Object.assign(nodes, { [role]: implementations[swap][role] });
    }
    return execute(wired, nodes, context, options);
  };
}

/** Grounding's features are large. Of a turn that no other graph will meet, this keeps only the answers. */
export function release({ context }: Turn): void {
  forgetView(context);
}
