import { type Conversation, placeOf } from "../../conversation/conversation.js";
import { callLabel } from "../../conversation/subject.js";
import { sameCall } from "../../conversation/values/match.js";
import { canonicalJson, type JsonObject } from "../../support/json.js";
import { oneLine } from "../../support/text.js";
import type { Grade } from "../../trace/trace.js";
import { type Case, EARLY_STOP_REPAIR, type Fault } from "./fault.js";
import { isIdentical, reorderedRecords } from "./writes/differences.js";
import { withArguments } from "./writes/match-writes.js";
import { wrongArgument } from "./wrong-argument.js";

const OFFER_OF_TRANSFER =
  /\b(?:would you like|do you want|shall i|if you(?:'d| would)|i can)\b[^.?]{0,80}\b(?:transfer|connect)/;

/** Every write is one that the task wanted, and still the state differs: only an order can be the reason. */
export function orderFault({ match }: Case): Fault | undefined {
  const shuffled = match.equal.find(
    ({ expected, actual }) =>
      !isIdentical(expected, actual.event) && reorderedLists(expected.arguments, actual.event.arguments).length > 0,
  );
  const byTime = match.equal.toSorted((a, b) => a.actual.at - b.actual.at);
  const pair =
    match.equal.find(({ expected, actual }) => reorderedRecords(expected, actual.event).length > 0) ??
    shuffled ??
    byTime.find((made, index) => made !== match.equal[index]);
  if (!pair) return undefined;
  const { expected, actual } = pair;
  const lists = reorderedLists(expected.arguments, actual.event.arguments);
  const how =
    lists.length > 0 ? `lists ${lists.join(" and ")} in another order than gold` : "comes earlier than in gold";
  return {
    cause: "faulty gold or grader",
    moment: actual,
    stage: "act",
    blame: "task",
    confidence: lists.length > 0 ? "high" : "medium",
    explanation: `${callLabel(actual)} at ${placeOf(actual)} is what the task wants, but ${how}, and the graded state depends on that.`,
    repair: "Make the tool or the grader indifferent to this order.",
    expected,
    actual,
    differences: lists.map((argument) => ({
      argument,
      explanation: `${argument} holds the same elements in another order`,
    })),
  };
}

function reorderedLists(expected: JsonObject, actual: JsonObject): string[] {
  return Object.keys(expected).filter(
    (name) => Array.isArray(expected[name]) && canonicalJson(expected[name]) !== canonicalJson(actual[name]),
  );
}

/** A transfer that the task requires, and that never came. */
export function missingTransfer({ conversation, gold }: Case): Fault | undefined {
  const expected = gold.actions.find(({ name }) => conversation.effectOf(name) === "handoff");
  if (!expected || !gold.rewardBasis?.includes("ACTION") || conversation.handoff) return undefined;
  const stop = conversation.userMessages.at(-1);
  const offer = conversation.agentMessages.at(-1);
  if (stop && offer && stop.at > offer.at && stop.says(/###transfer###/) && offer.says(OFFER_OF_TRANSFER)) {
    const explanation = `The user accepted the transfer and stopped in one message, at ${placeOf(stop)}, so the agent could not call ${expected.name}.`;
    return {
      cause: "premature end",
      moment: stop,
      stage: "act",
      blame: "user",
      confidence: "high",
      explanation,
      repair: EARLY_STOP_REPAIR,
      expected,
    };
  }
  return {
    cause: "missing transfer",
    moment: lastWord(conversation),
    stage: "plan",
    blame: "agent",
    confidence: "high",
    explanation: `The task can only be settled by ${expected.name}, which the agent never called.`,
    repair: "Have the agent transfer the user when the policy leaves it no way to help.",
    expected,
  };
}

/** Why a run failed that has no fault in its writes. */
export function faultInGrade(found: Case, grade: Grade | undefined): Fault {
  const { conversation, gold, match } = found;
  // A benchmark grades by its gold, whose look-ups are only suggestions. A user's thumbs-down may be about anything.
  const isBenchmark = gold.definition !== undefined || Boolean(grade?.checks.length);
  if (isBenchmark) return gradedFault(conversation, grade, match.matches);
  return missingLookup(found) ?? gradedFault(conversation, grade, false);
}

function missingLookup(found: Case): Fault | undefined {
  const { conversation, gold } = found;
  const expected = withArguments(conversation, gold).find(
    (action) =>
      conversation.effectOf(action.name) === "read" &&
      !conversation.callsOf(action.name).some((call) => sameCall(action, call)),
  );
  if (!expected) return undefined;
  const actual = conversation.callsOf(expected.name).at(-1);
  const fault = actual && wrongArgument(found, { expected, actual });
  if (fault) return { ...fault, confidence: "medium" };
  return {
    cause: "unmet requirement",
    moment: lastWord(conversation),
    stage: "plan",
    blame: "agent",
    confidence: "medium",
    explanation: `${callLabel(expected)} was expected, and never called.`,
    repair: "Have the agent look the answer up before it gives one.",
    expected,
  };
}

/** The last resort for a run that was graded as failed: what the grader's own checks say. */
export function gradedFault(conversation: Conversation, grade: Grade | undefined, matchesGold: boolean): Fault {
  const failed = grade?.checks.filter(({ passed }) => !passed) ?? [];
  const check = failed.find(({ kind }) => kind === "assertion" || kind === "communicate" || kind === "state");
  const base = { moment: lastWord(conversation), stage: "reason", confidence: "low" } as const;
  if (check || !matchesGold) {
    const subject = check?.subject ?? grade?.message;
    return {
      ...base,
      cause: check?.kind === "communicate" ? "missing information" : "unmet requirement",
      blame: "agent",
      explanation: subject
        ? `The grader found this unmet: "${oneLine(subject, 240)}"`
        : "The grader failed the run, and the trace does not show why.",
      repair: subject
        ? "Read the conversation against what the task requires."
        : "Supply `expected_calls`, or a passing run with the same `task_id`, to learn why it failed.",
    };
  }
  return {
    ...base,
    moment: conversation.writes.findLast(({ accepted }) => accepted) ?? base.moment,
    cause: "faulty gold or grader",
    blame: "task",
    explanation:
      "The run made the writes and gave the information that the task lists, and was still graded as failed.",
    repair: "Check that the run was graded against this version of the task and of the database.",
  };
}

function lastWord({ agentMessages, agentCalls, moments }: Conversation): Fault["moment"] {
  return agentMessages.at(-1) ?? agentCalls.at(-1) ?? moments.at(-1);
}
