import { bareCall } from "../../trace/events.js";
import type { BuiltInRule } from "../facts.js";
import type { CallComparison } from "../finding.js";
import { type Match, NOTE_WEIGHT } from "../rule.js";
import { matchAt } from "../tool-use/match.js";
import { firstFault } from "./blame.js";
import { passesWhenCorrected } from "./correction.js";
import { endingFault } from "./ending.js";
import { CAUSES, type Fault } from "./fault.js";
import { goldFaults } from "./find-faults.js";
import { faultInGrade, gradedFault } from "./grading.js";
import { faultInWords, judgedByPeers } from "./peers.js";

/** Each fault replaces these with its own cause and repair. */
const ANY_FAULT = {
  name: CAUSES["unmet requirement"],
  errorType: "unmet requirement",
  weight: 0.45,
  repair: "Read the conversation against what the task requires.",
} as const;

export const unfinishedConversation: BuiltInRule<"conversation" | "outcome"> = {
  ...ANY_FAULT,
  basis: "harness",
  needs: ["conversation", "outcome"],
  only: "tool-use",
  check({ conversation, outcome }) {
    const ending = outcome.failed && endingFault(conversation);
    return ending ? [matchOf(ending)] : [];
  },
};

export const departureFromGold: BuiltInRule<"goldCase" | "outcome"> = {
  ...ANY_FAULT,
  basis: "author",
  needs: ["goldCase", "outcome"],
  check({ goldCase, outcome: { failed, grade } }) {
    if (grade?.passed) return [];
    const { conversation, database, peers } = goldCase;
    const ending = endingFault(conversation);
    if (ending?.blame === "environment") return [];
    const position = ({ moment }: Fault): number => moment?.at ?? Number.MAX_SAFE_INTEGER;
    const faults = goldFaults(goldCase, failed)
      // A run that was cut short lacks its remaining writes for that reason, unless something else explains them.
      .filter(({ confidence }) => !ending || confidence !== "low")
      // Where the passing runs differ among themselves, one of them shows no order that a grader asks for.
      .filter(({ cause }) => cause !== "faulty gold or grader" || !peers?.disputed.length)
      .sort((a, b) => position(a) - position(b));
    if (failed && !ending && faults.length === 0)
      faults.push(peers ? faultInWords(goldCase, peers) : faultInGrade(goldCase, grade));
    const [first, ...later] = faults;
    if (!first) return [];
    const corrected = database && passesWhenCorrected(goldCase, first, database);
    const matches = [
      { ...matchOf(first, firstFault(faults)), passesWhenCorrected: corrected },
      ...later.map((fault) => matchOf(fault)),
    ];
    return peers ? matches.map((each) => judgedByPeers(each, peers, matches.length)) : matches;
  },
};

export const unexplainedConversation: BuiltInRule<"conversation" | "outcome"> = {
  ...ANY_FAULT,
  basis: "guess",
  needs: ["conversation", "outcome"],
  only: "tool-use",
  check: ({ conversation, outcome: { failed, grade } }) =>
    failed ? [matchOf(gradedFault(conversation, grade, false))] : [],
};

/** `diagnosed` is the fault as the diagnosis words and blames it, in view of the run's other faults. */
function matchOf(fault: Fault, diagnosed: Fault = fault): Match {
  const { cause, moment, actual, stage, confidence, repair } = fault;
  return {
    ...matchAt(moment, fault.explanation, { evidence: [actual] }),
    name: CAUSES[cause],
    errorType: cause,
    weight: fault.blame === "agent" ? ANY_FAULT.weight : NOTE_WEIGHT,
    repair,
    stage,
    confidence,
    explanation: diagnosed.explanation,
    blame: diagnosed.blame,
    comparison: comparisonOf(fault),
  };
}

function comparisonOf({ expected, actual, differences }: Fault): CallComparison | undefined {
  if (!expected && !actual) return undefined;
  const explanation = !actual
    ? "the call was never made"
    : actual.accepted
      ? "the task does not want this call"
      : "the call was rejected";
  return {
    step_id: actual?.stepId ?? null,
    expected: expected ? bareCall(expected) : null,
    actual: actual ? bareCall(actual.event) : null,
    differences: differences?.length ? differences : [{ argument: "", explanation }],
  };
}
