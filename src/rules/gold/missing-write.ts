import { callLabel } from "../../conversation/subject.js";
import type { GoldAction } from "../../trace/trace.js";
import { attempted, blocked, misdirected } from "./failed-attempt.js";
import { type Case, type Fault, OMISSION_REPAIR, TRANSFER_REPAIR, unwantedTransfer } from "./fault.js";
import { abandoned, claimed, forgotten, refused, stoppedEarly, withdrawn } from "./no-attempt.js";
import { skippedStep } from "./skipped-step.js";
import { unfoundRecord } from "./unfound-record.js";

/** Why a write that the task wanted was never made. The reasons are tried from the most certain down. */
export function missingWrite(found: Case, expected: GoldAction): Fault {
  const reason =
    blocked(found, expected) ??
    attempted(found, expected) ??
    skippedStep(found, expected) ??
    stoppedEarly(found, expected) ??
    misdirected(found, expected) ??
    unfoundRecord(found, expected) ??
    refused(found, expected) ??
    claimed(found, expected) ??
    withdrawn(found, expected) ??
    forgotten(found, expected) ??
    abandoned(found, expected);
  const gaveUp = unwantedTransfer(found) && (reason.blame ?? "agent") === "agent";
  return {
    cause: gaveUp ? "needless transfer" : "missing write",
    stage: "plan",
    blame: "agent",
    confidence: "medium",
    repair: gaveUp ? TRANSFER_REPAIR : OMISSION_REPAIR,
    expected,
    ...reason,
    explanation: `${callLabel(expected)} never took effect. ${reason.explanation}`,
  };
}
