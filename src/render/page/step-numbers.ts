import { leavesOf } from "../../conversation/values/leaves.js";
import type { RunEvaluation } from "../../diagnose/result.js";
import { maxBy } from "../../support/collections.js";
import type { Step } from "../../trace/steps.js";

const QUOTE_OR_MESSAGE = /`[^`]{1,400}`|\b([Mm])essage (\d{1,6})\b/g;
const SHORTEST_VALUE = 3;

/** A page numbers steps alone, so each message of the source that a diagnosis names becomes its step. */
export function inSteps<Run extends RunEvaluation>(run: Run): Run {
  const { result, diagnosis, findings } = run;
  const reworded = (text: string, own: (number | null)[]): string =>
    text.replace(QUOTE_OR_MESSAGE, (whole, initial?: string, index?: string) => {
      const step = index === undefined ? undefined : stepOfMessage(Number(index), text, run.steps, own);
      return step ? `${initial === "M" ? "S" : "s"}tep ${step.step_id}` : whole;
    });
  const blamed = [diagnosis.critical_step_id, ...(diagnosis.comparisons ?? []).map(({ step_id }) => step_id)];
  const ofRun = (text: string | null): string | null => text && reworded(text, blamed);
  return {
    ...run,
    result: { ...result, explanation: ofRun(result.explanation), failure_message: ofRun(result.failure_message) },
    diagnosis: {
      ...diagnosis,
      replay_hint: ofRun(diagnosis.replay_hint),
      repair_suggestions: diagnosis.repair_suggestions.map((text) => reworded(text, blamed)),
    },
    findings: findings.map((finding) => ({
      ...finding,
      reason: reworded(finding.reason, [finding.step_id, ...finding.evidence.map(({ step_id }) => step_id)]),
    })),
  };
}

/** Of a message that makes several calls, the one that the text is about. A result's message belongs to its call. */
function stepOfMessage(
  index: number,
  text: string,
  steps: readonly Step[],
  own: readonly (number | null)[],
): Step | undefined {
  const made = steps.findLast(({ message_index }) => message_index !== null && message_index <= index)?.message_index;
  const all = steps.filter(({ message_index }) => message_index === made);
  if (typeof made !== "number") return undefined;
  if (made < index) return all.filter(({ action }) => action)[index - made - 1];
  return maxBy(all, ({ step_id, call }) => {
    const values = leavesOf(call?.arguments ?? null).map(({ value }) => String(value));
    const named = values.filter((value) => value.length >= SHORTEST_VALUE && text.includes(value)).length;
    return 100 * Number(own.includes(step_id)) + 10 * Number(call !== undefined && text.includes(call.name)) + named;
  });
}
