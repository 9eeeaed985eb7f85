import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { runStatusOf } from "../../src/diagnose/grades.js";
import type { RunEvaluation } from "../../src/diagnose/result.js";
import { CAUSE_NAMES } from "../../src/render/eval/causes.js";
import { ERROR_TYPES } from "../../src/rules/coding/error-types.js";
import { CAUSES } from "../../src/rules/gold/fault.js";
import { Notices, Section } from "../parts/basics.js";
import { allReviews, exportReviews, OUTCOME_OF, type Review, reviewKey, saveReview } from "./reviews.js";

const KNOWN_CAUSES = {
  coding: [...Object.values(CAUSE_NAMES), ...Object.values(ERROR_TYPES)],
  "tool-use": Object.keys(CAUSES),
};

export function ReviewForm({
  run: { result, steps },
  selected,
}: {
  run: RunEvaluation;
  selected: number | undefined;
}): VNode {
  const identity = { file: result.source_path, id: result.id, task_id: result.task_id };
  const [review, setReview] = useState<Review>(() => allReviews()[reviewKey(identity)] ?? identity);
  const [isKept, setKept] = useState(true);
  const change = (part: Partial<Review>): void => {
    setReview({ ...review, ...part });
    setKept(saveReview({ ...review, ...part }));
  };
  // To agree with a diagnosis is to accept its outcome, unless the reader has given another.
  const judge = (verdict: Review["verdict"]): void =>
    verdict === review.verdict
      ? change({ verdict: undefined })
      : change({
          verdict,
          outcome:
            review.outcome ??
            (verdict === "agree" || result.verified_pass !== null ? OUTCOME_OF[runStatusOf(result)] : undefined),
        });
  return (
    <Section title="Your review">
      <div class="controls">
        {(["agree", "disagree"] as const).map((verdict) => (
          <button key={verdict} type="button" aria-pressed={review.verdict === verdict} onClick={() => judge(verdict)}>
            {verdict === "agree" ? "Agree" : "Disagree"}
          </button>
        ))}
        <select
          aria-label="Outcome"
          value={review.outcome ?? ""}
          onChange={({ currentTarget }) => change({ outcome: (currentTarget.value || undefined) as Review["outcome"] })}
        >
          <option value="">Outcome unknown</option>
          <option value="pass">It passed</option>
          <option value="fail">It failed</option>
        </select>
        <button type="button" class="link" onClick={exportReviews}>
          Export reviews
        </button>
      </div>
      {review.verdict === "disagree" && (
        <div class="controls">
          <input
            class="short"
            type="number"
            min={1}
            max={steps.length}
            aria-label="The right step"
            placeholder="Step"
            value={review.step ?? ""}
            onInput={({ currentTarget }) =>
              change({ step: currentTarget.validity.valid ? currentTarget.valueAsNumber || undefined : undefined })
            }
          />
          {selected && selected !== review.step && (
            <button type="button" onClick={() => change({ step: selected })}>
              Use step {selected}
            </button>
          )}
          <input
            list="causes"
            aria-label="The right cause"
            placeholder="The right cause"
            value={review.cause ?? ""}
            onInput={({ currentTarget }) => change({ cause: currentTarget.value })}
          />
          <datalist id="causes">
            {KNOWN_CAUSES[result.kind].map((cause) => (
              <option key={cause} value={cause} />
            ))}
          </datalist>
        </div>
      )}
      <textarea
        aria-label="Note"
        placeholder="A note"
        rows={review.note ? 3 : 1}
        value={review.note ?? ""}
        onInput={({ currentTarget }) => change({ note: currentTarget.value })}
      />
      <Notices
        notes={[!isKept && "This browser keeps nothing for this page. Export your reviews before you close it."]}
      />
    </Section>
  );
}
