import type { Role } from "../../graph/roles.js";
import type { FrozenGraph } from "../../graph/schema.js";
import { percent } from "../../support/text.js";
import { points } from "../agent/advice.js";
import type { Advice } from "../evaluate/schema.js";

const FIELDS_ADVISED = 5;

const NEXT_STEP: Record<Role, string> = {
  perceive: "Work on telling whether the user wants a read, a write or a person",
  reason: "Work on tool selection, with more tasks or a model",
  grounding: "Work on grounding, starting with the fields listed here",
  readiness: "Loosen readiness, or make the agent ask before it writes",
  plan: "Work on the choice between calling, looking up and asking",
  act: "Check how plans are turned into calls",
  learn: "Let the graph try a call again where the agent did",
};

/** The next steps for the graph itself, ranked by the right calls that they could add. It rests on train folds, so dev and test stay unseen. */
export function adviceFor({ nodes, cross_validation: validation }: FrozenGraph): Advice[] {
  const stages = nodes.flatMap(({ role, ablation }): Advice[] => {
    if (!ablation) return [];
    const { measure, real, oracle, call_headroom: headroom } = ablation;
    const own = `${measure} is ${percent(real, 1)}, and ${percent(oracle, 1)} with an oracle`;
    const calls = measure === "right_call" ? "" : `, which adds ${points(headroom)} of right_call`;
    return [{ kind: "stage", target: role, headroom, text: `${NEXT_STEP[role]}: ${own}${calls}.` }];
  });
  const fields = (validation?.fields ?? []).map(({ tool, argument, rows, wrong, unresolved, headroom }): Advice => {
    const target = `${tool}.${argument}`;
    const step = unresolved > wrong ? "Find more values for" : "Choose better among the values for";
    const counts = `wrong on ${wrong} and unresolved on ${unresolved} of ${rows} rows`;
    return {
      kind: "field",
      target,
      headroom,
      text: `${step} ${target}: ${counts}; mending it alone adds ${points(headroom)}.`,
    };
  });
  return ranked([...stages, ...ranked(fields).slice(0, FIELDS_ADVISED)]);
}

function ranked(advice: readonly Advice[]): Advice[] {
  return advice.filter(({ headroom }) => headroom > 0).sort((a, b) => b.headroom - a.headroom);
}
