import { learn } from "../../graph/nodes/learn.js";
import { lessonAbout } from "../../graph/nodes/plan.js";
import type { Role } from "../../graph/roles.js";
import type { Ablation, Lookup, Measure } from "../../graph/schema.js";
import type { AgentAction } from "../../graph/slots.js";
import { rounded } from "../../stats/numbers.js";
import { sum } from "../../support/collections.js";
import { findTool, type ToolRegistry } from "../../trace/tools.js";
import { benchFor, release, type Subject } from "../bench.js";
import { isRight } from "../labels.js";
import type { Turn } from "../rows.js";
import { type Fold, SPOKEN_STRIDE } from "./folds.js";

/** What each role is there to move. Holding a call back can never make it right, so some have their own measure. */
const MEASURE_OF: Record<Role, Measure> = {
  perceive: "right_call",
  reason: "right_call",
  grounding: "right_call",
  readiness: "no_wrong_write",
  plan: "right_step",
  act: "right_call",
  learn: "no_repeat",
};

/** Null where a measure does not apply. */
export type Verdict = Record<Measure, boolean | null>;

/** Judges what a graph sent against what the agent did. */
export function judgeAction(action: AgentAction | undefined, turn: Turn, registry: ToolRegistry): Verdict {
  const call = action?.type === "call" ? action.call : undefined;
  const right = call !== undefined && isRight(call, turn, registry);
  const wrong = right ? undefined : call;
  const agentSpoke = turn.calls.length === 0;
  return {
    right_call: agentSpoke ? null : right,
    right_step: agentSpoke ? !call : right,
    no_wrong_write: !wrong || findTool(registry, wrong.name)?.effect !== "write",
    no_repeat: !wrong || !lessonAbout(wrong, learn(turn.context, registry), registry),
  };
}

/** Swaps each role for its stub and its oracle, one at a time, on turns that the fold's graph was not fitted on. */
export async function ablate(folds: readonly Fold[], subject: Omit<Subject, "graph">): Promise<Map<Role, Ablation>> {
  const real: Verdict[] = [];
  const swapped = [...subject.wiring.keys()].map((role) => ({ role, stub: [] as Verdict[], oracle: [] as Verdict[] }));
  for (const { graph, rows, spoken } of folds) {
    for (const turn of [...rows, ...spoken]) {
      const run = benchFor({ ...subject, graph }, turn);
      real.push(judgeAction((await run({ modes: {} })).action, turn, subject.registry));
      for (const verdicts of swapped) {
        const isOnCalls = MEASURE_OF[verdicts.role] === "right_call";
        if (turn.calls.length === 0 && isOnCalls) continue;
        for (const mode of ["stub", "oracle"] as const) {
          const variant = { modes: { [verdicts.role]: mode } };
          const { reasoning } = await run(variant, { only: ["reason"] });
          // Grounding is dear, and can't mend the choice of a tool that leads to none of the agent's calls.
          const isLost = isOnCalls && !leadsTo(reasoning?.tool, turn, graph.models.lookups);
          const action = isLost ? undefined : (await run(variant, { given: { reasoning } })).action;
          verdicts[mode].push(judgeAction(action, turn, subject.registry));
        }
      }
      if (turn.calls.length === 0) release(turn);
    }
  }
  return new Map(swapped.map(({ role, stub, oracle }) => [role, compare(MEASURE_OF[role], stub, real, oracle)]));
}

function leadsTo(picked: string | undefined, { calls }: Turn, lookups: readonly Lookup[]): boolean {
  return calls.some(
    ({ name }) => name === picked || lookups.some(({ tool, source }) => tool === picked && source === name),
  );
}

function compare(measure: Measure, ...modes: [stub: Verdict[], real: Verdict[], oracle: Verdict[]]): Ablation {
  const weightOf = (verdict: Verdict): number => (verdict.right_call === null ? SPOKEN_STRIDE : 1);
  const share = (verdicts: Verdict[], by: Measure): number => {
    const judged = verdicts.filter((verdict) => verdict[by] !== null);
    return rounded(sum(judged.filter((verdict) => verdict[by]).map(weightOf)) / Math.max(1, sum(judged.map(weightOf))));
  };
  const [stub = 0, real = 0, oracle = 0] = modes.map((verdicts) => share(verdicts, measure));
  const [, realCalls = 0, oracleCalls = 0] = modes.map((verdicts) => share(verdicts, "right_call"));
  return {
    measure,
    turns: modes[1].filter((verdict) => verdict[measure] !== null).length,
    stub,
    real,
    oracle,
    worth: rounded(real - stub),
    headroom: rounded(oracle - real),
    call_headroom: rounded(oracleCalls - realCalls),
  };
}
