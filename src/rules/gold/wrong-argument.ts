import { placeOf } from "../../conversation/conversation.js";
import { callLabel } from "../../conversation/subject.js";
import { targetOf } from "../../conversation/target.js";
import { leavesOf, type Scalar } from "../../conversation/values/leaves.js";
import type { ArgumentDifference } from "../../conversation/values/match.js";
import type { Json } from "../../support/json.js";
import type { Blame } from "../finding.js";
import { blameForValue, followsScenario } from "./blame.js";
import { type Case, type Fault, USER_REPAIR, VALUE_REPAIR } from "./fault.js";
import { type ArgumentMismatch, type FirstMention, firstMentionOf } from "./first-mention.js";
import { historyOf, type Provenance } from "./value-history.js";
import { effectiveDifferences } from "./writes/differences.js";
import type { Pair } from "./writes/match-writes.js";

const REPAIRS: Record<Provenance, string> = {
  copied: VALUE_REPAIR,
  stale: "Have the agent use the latest word of the user and the latest state of the record.",
  "wrong candidate": "Have the agent test every candidate against each of the user's conditions before it picks one.",
  "never looked up": "Have the agent open every record that could hold the answer before it picks one.",
  invented: "Let the agent use only ids that a tool returned or the user gave.",
  computed: "Have the agent derive the value from the policy and the records step by step, with a tool for arithmetic.",
  "left out": "Have the agent collect all that the user wants, and read the full list back, before it writes.",
};
const MAX_DIFFERENCES_TOLD = 2;

/** A write with the right tool and a wrong value. */
export function wrongArgument(found: Case, { expected, actual }: Pair): Fault | undefined {
  const { conversation } = found;
  const all = effectiveDifferences(conversation, expected, actual);
  // On the wrong record every other argument is wrong too, and says nothing more.
  const ofTarget = all.filter(({ argument }) => argument === targetOf(expected)?.argument);
  const traced = all.map((difference) => {
    const mismatch = mismatchOf(difference);
    return { difference, mismatch, history: historyOf(conversation, actual, mismatch) };
  });
  // People seldom say a record's id: they speak of what is in it.
  const merged = ({ argument }: ArgumentMismatch): ArgumentMismatch => ({
    argument,
    wrong: traced.flatMap(({ mismatch }) => mismatch.wrong),
    right: traced.flatMap(({ mismatch }) => mismatch.right),
  });
  const [first] = traced
    .filter(({ difference }) => ofTarget.length === 0 || ofTarget.includes(difference))
    .map((entry) => ({
      ...entry,
      mention: firstMentionOf(conversation, actual, ofTarget.length > 0 ? merged(entry.mismatch) : entry.mismatch),
    }))
    .sort((a, b) => a.mention.moment.at - b.mention.moment.at);
  if (!first) return undefined;

  const { mismatch, history } = first;
  const blame = blameForValue(found, actual, first.mention.moment, mismatch);
  const isUsers = conversation.userMessages.some((said) => said === first.mention.moment);
  const isMisread = isUsers && blame === "agent" && followsScenario(found, mismatch);
  const mention: FirstMention = isMisread ? { moment: actual, stage: "grounding", account: "" } : first.mention;
  const told = [first.difference, ...all.filter((other) => other !== first.difference)].slice(0, MAX_DIFFERENCES_TOLD);
  const sentences = [
    `In ${callLabel(actual)} at ${placeOf(actual)}, ${told.map(({ explanation }) => explanation).join("; ")}.`,
    history.account && `${history.account[0]?.toUpperCase()}${history.account.slice(1)}.`,
    mention.account && `At ${placeOf(mention.moment)} ${mention.account}${isUsers ? BLAME_NOTES[blame] : ""}.`,
  ];
  return {
    cause: "wrong argument",
    moment: mention.moment,
    stage: history.provenance === "never looked up" && blame === "agent" ? "plan" : mention.stage,
    blame,
    confidence: !isUsers && ofTarget.length === 0 ? "high" : "medium",
    explanation: sentences.filter(Boolean).join(" "),
    repair:
      blame === "agent"
        ? REPAIRS[history.provenance]
        : blame === "user"
          ? USER_REPAIR
          : `Make the scenario and the gold agree on ${mismatch.argument}.`,
    expected,
    actual,
    differences: traced.map(({ difference: { argument, explanation }, history }) => ({
      argument,
      explanation: history.account ? `${explanation}; ${history.account}` : explanation,
      provenance: history.provenance,
      source_step_id: history.source?.stepId ?? null,
    })),
  };
}

const BLAME_NOTES: Partial<Record<Blame, string>> = {
  agent: ", and the agent did not steer them to the right one",
  user: ", which the task did not intend",
  task: ", and the scenario does not call for gold's value",
};

function mismatchOf({ argument, wanted, unwanted, kind }: ArgumentDifference): ArgumentMismatch {
  if (kind === "pairing") return { argument, wrong: [], right: [] };
  const scalars = (values: Json[]): Scalar[] => leavesOf(values).map((leaf) => leaf.value);
  const [wrong, right] = [scalars(unwanted), scalars(wanted)];
  return {
    argument,
    wrong: wrong.filter((value) => !right.includes(value)),
    right: right.filter((value) => !wrong.includes(value)),
  };
}
