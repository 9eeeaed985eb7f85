import type { Call, Conversation, Moment } from "../../conversation/conversation.js";
import type { Gold, GoldAction } from "../../trace/trace.js";
import type { Blame, CallComparison, CognitiveStage, Level } from "../finding.js";
import type { WriteMatch } from "./writes/match-writes.js";

/** Each cause of a failed run, with the name of its pattern. */
export const CAUSES = {
  "wrong argument": "wrong_argument",
  "wrong tool": "wrong_tool",
  "missing write": "missing_write",
  "extra write": "extra_write",
  "blocking order of writes": "blocking_order",
  "wrong information": "wrong_information",
  "missing information": "missing_information",
  "needless transfer": "needless_transfer",
  "missing transfer": "missing_transfer",
  "unproductive loop": "unproductive_loop",
  "premature end": "premature_end",
  "false details from the user": "false_user_details",
  "faulty gold or grader": "faulty_grading",
  "environment failure": "environment_failure",
  "unmet requirement": "unmet_requirement",
} as const;

export type Cause = keyof typeof CAUSES;

/** One way in which a run departs from its task. The earliest is the run's diagnosis. */
export interface Fault {
  cause: Cause;
  /** Where it began. Undefined only in a run with no steps. */
  moment: Moment | undefined;
  stage: CognitiveStage;
  blame: Blame;
  confidence: Level;
  explanation: string;
  repair: string;
  /** The call that it led to, if any, and the one that the task wanted in its place. */
  actual?: Call;
  expected?: GoldAction;
  differences?: CallComparison["differences"];
}

/** What an explanation adds to the plain fact that a write is missing or unwanted. */
export type Reason = Pick<Fault, "moment" | "explanation"> & Partial<Fault>;

/** A run beside what its task wanted. */
export interface Case {
  conversation: Conversation;
  gold: Gold;
  match: WriteMatch;
}

/** The agent's hand-off, where the task wants none. */
export function unwantedTransfer({ conversation, gold }: Case): Call | undefined {
  const isWanted = gold.actions.some(({ name }) => conversation.effectOf(name) === "handoff");
  return isWanted ? undefined : conversation.handoff;
}

export const OMISSION_REPAIR =
  "Have the agent keep a list of the user's requests, and settle each before it closes or transfers.";

export const VALUE_REPAIR =
  "Have the agent check each value against the request and the record before it proposes a write.";

export const TRANSFER_REPAIR =
  "Have the agent try every lookup that it has, and do what the policy allows, before it transfers.";

export const USER_REPAIR = "Tighten the scenario or use a stronger user simulator, and run the task again.";

export const LOOP_REPAIR = "Have the agent change its approach, or close, once the same step has failed twice.";

export const EARLY_STOP_REPAIR =
  "Tell the user simulator to stop only after the agent has reported the result, and run the task again.";
