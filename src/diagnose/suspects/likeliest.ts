import type { Conversation } from "../../conversation/conversation.js";
import type { BuiltInRule } from "../../rules/facts.js";
import type { CognitiveStage, Level } from "../../rules/finding.js";
import { type Cause, OMISSION_REPAIR, VALUE_REPAIR } from "../../rules/gold/fault.js";
import { matchAt } from "../../rules/tool-use/match.js";
import { type Features, rank, type Weights } from "../../stats/linear.js";
import { groupBy, maxBy, sum } from "../../support/collections.js";
import type { Norms } from "../batch/evidence.js";
import type { Suspect } from "./suspect.js";
import { suspectsIn } from "./suspects.js";
import { unattempted } from "./unattempted.js";
import shipped from "./weights.json" with { type: "json" };

/** From these chances on. `bench/logs.ts` measures how often each level is right. */
const SURE_FROM = 0.5;
const OUTRANKS_TRACE_FROM = 0.2;
const NAMED_FROM = 0.1;
const WHAT_TO_SUPPLY = "To be sure, supply `expected_calls`, or a passing run with the same `task_id`.";

const MISSING: [CognitiveStage, string] = ["plan", OMISSION_REPAIR];
const UNWANTED: [CognitiveStage, string] = [
  "reason",
  "Have the agent check the policy's conditions, and what the user really wants, before it makes a write.",
];
const ADVICE: Partial<Record<Cause, [CognitiveStage, string]>> = {
  "wrong argument": ["grounding", VALUE_REPAIR],
  "extra write": UNWANTED,
  "wrong tool": UNWANTED,
  "missing information": [
    "reason",
    "Have the agent answer every question with the exact figure or value before it closes.",
  ],
};

export function featuresOf({ cause, signs }: Suspect): Features {
  const kind = cause === "needless transfer" || cause === "premature end" ? "missing write" : cause;
  const present = Object.entries(signs).filter(([, value]) => value);
  return [kind, ...present.map(([name, value]): [string, number] => [`${kind}: ${name}`, Number(value)])];
}

/** Suspects that name the same cause, tool and argument add up. */
export function likeliestOf(
  suspects: readonly Suspect[],
  weights: Weights = shipped,
): { suspect: Suspect; chance: number } | undefined {
  const chances = rank(weights, suspects.map(featuresOf));
  const ranked = suspects.map((suspect, index) => ({ suspect, chance: chances[index] ?? 0 }));
  const groups = groupBy(ranked, ({ suspect: { cause, tool, argument } }) => `${cause} ${tool} ${argument}`);
  const best = maxBy(groups.values(), (own) => sum(own.map(({ chance }) => chance))) ?? [];
  const suspect = maxBy(best, ({ chance }) => chance)?.suspect;
  return suspect && { suspect, chance: sum(best.map(({ chance }) => chance)) };
}

/** The ranker's pick, where it has something to go on. */
function rankedFirst(conversation: Conversation, norms: Norms | undefined): ReturnType<typeof likeliestOf> {
  const suspects = suspectsIn(conversation, norms);
  const best = likeliestOf(suspects);
  // A suspect with no rival gets all the chance, whatever speaks for it.
  if (!best?.suspect.moment || best.chance < NAMED_FROM || suspects.length < 2) return undefined;
  if (conversation.agentCalls.length === 0 && !suspects.some(({ signs }) => signs.asked)) return undefined;
  const { cause, signs, moment } = best.suspect;
  return norms || cause === "missing information" || signs.asked || moment.event.type === "call" ? best : undefined;
}

/** Explains a conversation that a grader failed, and that has neither gold nor a passing peer. */
export function likeliestFault(norms: Norms | undefined): BuiltInRule<"conversation" | "outcome"> {
  return {
    name: "likeliest_fault",
    errorType: "unmet requirement",
    weight: 0,
    repair: WHAT_TO_SUPPLY,
    onlyExplains: true,
    needs: ["conversation", "outcome"],
    only: "tool-use",
    *check({ conversation, outcome: { grade } }) {
      if (grade?.passed !== false || grade.checks.some(({ passed, subject }) => !passed && subject)) return;
      const { suspect = unattempted(conversation), chance = 0 } = rankedFirst(conversation, norms) ?? {};
      if (!suspect) return;
      const { cause, moment, tool, argument = "", account } = suspect;
      const confidence: Level = norms && chance >= SURE_FROM ? "medium" : "low";
      const [stage, repair] = ADVICE[cause] ?? MISSING;
      const explanation = [...account, WHAT_TO_SUPPLY].filter(Boolean).join(" ");
      yield {
        ...matchAt(moment, explanation),
        explanation,
        errorType: cause,
        basis: norms && chance >= OUTRANKS_TRACE_FROM ? "batch" : "guess",
        blame: cause === "premature end" ? "user" : "agent",
        faultyCall: tool && `${tool}(${argument})`,
        stage,
        repair,
        confidence,
      };
    },
  };
}
