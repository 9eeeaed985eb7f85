import type { ComponentChildren, VNode } from "preact";
import type { RunEvaluation } from "../../src/diagnose/result.js";
import { CAUSE_NAMES } from "../../src/render/eval/causes.js";
import { opinionLines, opinionTitle } from "../../src/render/eval/judge.js";
import { FAILURE_CHANCE, failureChanceText, standingOf, usageText } from "../../src/render/eval/wording.js";
import type { Finding } from "../../src/rules/finding.js";
import { isOpen } from "../../src/rules/finding.js";
import { oneLine, plainText } from "../../src/support/text.js";
import type { Step } from "../../src/trace/steps.js";
import { Badge, Copyable, Facts, PlainTable, Section, usePaged } from "../parts/basics.js";
import { Folded } from "../parts/text.js";
import { patternText, StepLink } from "./labels.js";
import { Sentence } from "./sentence.js";
import { StateTree } from "./state-tree.js";
import { ComparedCalls } from "./verdict.js";

const FINDINGS_LISTED = 20;

/** `children` stand after what to change. */
export function Details({ run, children }: { run: RunEvaluation; children: ComponentChildren }): VNode {
  const { result, diagnosis, findings } = run;
  const { comparisons = [], repair_suggestions: repairs, replay_hint: hint } = diagnosis;
  const [listed, more] = usePaged(
    findings.toSorted((a, b) => Number(isOpen(b)) - Number(isOpen(a))),
    FINDINGS_LISTED,
  );
  return (
    <>
      {comparisons.length > 0 && (
        <Section title="Expected and actual">
          <ComparedCalls run={run} />
        </Section>
      )}
      {result.judge && (
        <div class="opinion">
          <Section title={plainText(opinionTitle(result.judge))}>
            {opinionLines(result.judge).map((line) => (
              <p key={line}>
                <Sentence text={line} steps={run.steps} />
              </p>
            ))}
          </Section>
        </div>
      )}
      {repairs.length > 0 && (
        <Section title="What to change">
          <ul>
            {repairs.map((repair) => (
              <li key={repair}>
                <Sentence text={repair} steps={run.steps} />
              </li>
            ))}
          </ul>
        </Section>
      )}
      {children}
      {hint && (
        <Section title="Replay">
          <Copyable text={hint} label="the replay hint" />
        </Section>
      )}
      {findings.length > 0 && (
        <Section title="Findings">
          {listed.map((finding) => (
            <FindingEntry key={finding} finding={finding} steps={run.steps} />
          ))}
          {more}
        </Section>
      )}
      {result.rule_checks && (
        <Section title="Your rules">
          <PlainTable
            table={{
              header: ["Rule", "Calls checked", "Broken", "Could not tell"],
              rows: result.rule_checks.map(({ name, calls, broken, undecided }) => [name, calls, broken, undecided]),
            }}
          />
        </Section>
      )}
      {result.task && (
        <Section title="Task">
          <Folded text={result.task} kind="prose" lines={3} />
        </Section>
      )}
      {run.states.length > 0 && (
        <Section title="State tree">
          <StateTree run={run} />
        </Section>
      )}
      <Section title="This run">
        <Facts
          facts={[
            ["Source", `${result.source_path} (${result.format})`],
            ["Id", result.id],
            [
              "Critical step",
              result.critical_message_index !== null &&
                `at index ${result.critical_message_index} of the source's list`,
            ],
            ["Model", result.model],
            ["Grader", result.cause ? `${result.grader_status}: ${CAUSE_NAMES[result.cause]}` : result.grader_status],
            ["Failure", !result.explanation?.startsWith(result.failure_message ?? "") && result.failure_message],
            ["Stage", result.failure_stage],
            [FAILURE_CHANCE, failureChanceText(result)],
            ["Usage", result.usage && usageText(result.usage)],
            ...result.warnings.map((warning): [string, string] => ["Warning", warning]),
          ]}
        />
      </Section>
    </>
  );
}

export function FindingEntry({
  finding,
  steps,
  isShown,
}: {
  finding: Finding;
  steps: readonly Step[];
  isShown?: boolean;
}): VNode {
  return (
    <details class="entry" open={isShown}>
      <summary>
        {patternText(finding.pattern)} at <StepLink step={finding.step_id} />{" "}
        <Badge tone={isOpen(finding) ? "warn" : "plain"}>{standingOf(finding)}</Badge>
      </summary>
      <p>
        <Sentence text={finding.reason} steps={steps} />
      </p>
      {finding.evidence.map((evidence) => (
        <blockquote key={evidence}>
          <StepLink step={evidence.step_id} /> {oneLine(evidence.quote, 400)}
        </blockquote>
      ))}
    </details>
  );
}
