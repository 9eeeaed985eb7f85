import { placeOf } from "../../conversation/conversation.js";
import { counted } from "../../support/text.js";
import { listed } from "../coding/phrases.js";
import type { Match } from "../rule.js";
import { type Case, type Fault, TRANSFER_REPAIR, unwantedTransfer } from "./fault.js";
import { gradedFault } from "./grading.js";
import { informationFaults } from "./information.js";

/** Set when the gold is what the passing runs of the task agree on. */
export interface PeersAsGold {
  peers: number;
  figures: readonly string[];
  disputed: readonly string[];
}

/** The run wrote what the passing runs wrote, so the fault may lie in a figure that they all told. */
export function faultInWords(found: Case, { figures }: PeersAsGold): Fault {
  const [fault] = informationFaults({ ...found, gold: { ...found.gold, communicate: [...figures] } });
  if (fault?.blame === "agent") return { ...fault, confidence: "low" };
  const unexplained = gradedFault(found.conversation, undefined, false);
  const transfer = unwantedTransfer(found);
  if (!transfer) {
    const explanation =
      "It made the writes that the passing runs agree on, and the trace does not show why it failed. Supply the user's complaint or the grader's reason.";
    return { ...unexplained, explanation };
  }
  return {
    ...unexplained,
    cause: "needless transfer",
    moment: transfer,
    stage: "plan",
    explanation: `It made the writes that the passing runs agree on, and transferred the user at ${placeOf(transfer)}, which no passing run did.`,
    repair: TRANSFER_REPAIR,
  };
}

/** Says what the verdict rests on. */
export function judgedByPeers(match: Match, { peers, disputed }: PeersAsGold, faults: number): Match {
  const doubt = disputed.length > 0 ? ` They disagree on ${listed(disputed)}, which is not held against this run.` : "";
  const explanation = `${match.explanation} This goes by ${counted(peers, "passing run")} of the task, not by gold.${doubt}`;
  // Of several faults or arguments, another may be the first.
  const isPlain = faults === 1 && match.comparison?.differences.length === 1 && match.blame === "agent";
  const confidence = match.confidence === "low" ? "low" : isPlain && peers > 1 ? "high" : "medium";
  return { ...match, confidence, basis: "peer", explanation, passesWhenCorrected: undefined };
}
