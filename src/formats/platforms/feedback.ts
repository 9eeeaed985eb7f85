import { unique } from "../../support/collections.js";
import { asNumber, type Json } from "../../support/json.js";
import { oneLine } from "../../support/text.js";
import type { TraceBuilder } from "../common/trace-builder.js";

export interface Score {
  name: string;
  value: Json | undefined;
  comment?: string;
}

/** Of a score such as `toxicity` or `latency`, 1 is no pass. */
const NAMES_A_VERDICT =
  /thumb|feedback|reward|(?<![a-z])(?:(?:pass(?:ed|es)?|liked?)(?![a-z])|success|correct|helpful|resolved|vote|satisf|outcome|grade)|user.?(?:score|rating)/i;
/** Of a score such as `thumbs_down`, 1 is a complaint, and 0 is no praise. */
const NAMES_A_COMPLAINT = /down|negative|fail|bad|(?<![a-z])not?(?![a-z])/i;
const SET = /^(?:1|true|yes)$/i;
const GOOD = /^(?:1|true|yes|(?:thumbs?.?)?up|good|pass(?:ed)?|correct|positive|success|helpful|like|👍)$/i;
const BAD =
  /^(?:0|-1|false|no|(?:thumbs?.?)?down|bad|fail(?:ed|ure)?|incorrect|negative|(?:not.|un)helpful|dislike|👎)$/i;

/** Takes the scores that are a yes or a no as the run's grade. One no fails it. */
export function gradeByScores(trace: TraceBuilder, grader: string, scores: readonly Score[]): void {
  const complaint = scores.find((score) => verdictOf(score) === false);
  if (complaint || scores.some(verdictOf))
    trace.run.grade = { passed: !complaint, grader, message: complaint?.comment, checks: [] };
  else if (scores.length > 0) {
    const names = oneLine(unique(scores.map(({ name }) => name)).join(", "));
    trace.warnings.push(
      `no score is a plain verdict (${names}), so the run has no grade: give one named such as "feedback" that is 0 or 1, or use --grades`,
    );
  }
}

function verdictOf({ name, value }: Score): boolean | undefined {
  if (!NAMES_A_VERDICT.test(name)) return undefined;
  const text = String(asNumber(value) ?? value);
  if (NAMES_A_COMPLAINT.test(name)) return SET.test(text) ? false : undefined;
  return BAD.test(text) ? false : GOOD.test(text) || undefined;
}
