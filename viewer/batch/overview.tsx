import type { VNode } from "preact";
import type { Summary } from "../../src/diagnose/summary.js";
import { CAUSE_NAMES, scoreWarnings } from "../../src/render/eval/causes.js";
import {
  blamed,
  gradeWarnings,
  idleRuleWarnings,
  passedText,
  SYNTHETIC_NOTE,
  summaryFacts,
} from "../../src/render/eval/wording.js";
import type { BatchData } from "../../src/render/page/data.js";
import type { Blame } from "../../src/rules/finding.js";
import { counted, plainText } from "../../src/support/text.js";
import { Bar, Notices, Section, usePaged } from "../parts/basics.js";
import { showList } from "../parts/place.js";
import { Rate } from "../parts/rate.js";
import { linkTo, type RouteChange } from "../parts/route.js";
import { patternText } from "../run/labels.js";
import { NO_FILTER } from "./select-runs.js";

const LINES_LISTED = 8;

interface Line {
  label: string;
  count: number;
  text: string;
  filter: RouteChange;
}

/** Bars, each of which leads to its runs. */
function Ranking({ title, lines }: { title: string; lines: readonly Line[] }): VNode | null {
  const [shown, more] = usePaged(lines, LINES_LISTED);
  if (lines.length === 0) return null;
  const most = Math.max(...shown.map(({ count }) => count));
  return (
    <Section title={title}>
      <div class="ranking">
        {shown.map(({ label, count, text, filter }) => (
          <a key={label} href={linkTo({ ...NO_FILTER, ...filter })} onClick={() => showList("runs")}>
            <span>{plainText(label)}</span>
            <Bar share={count / most} />
            <span class="figure">{text}</span>
          </a>
        ))}
      </div>
      {more}
    </Section>
  );
}

function PassRate({ summary }: { summary: Summary }): VNode {
  const { pass_rate: rate, pass_rate_interval: interval } = summary;
  if (rate === null) return <h1>{passedText(summary)}</h1>;
  return (
    <Rate rate={rate} interval={interval}>
      {passedText(summary)}
    </Rate>
  );
}

export function Overview({ batch: { summary, judged, errors } }: { batch: BatchData }): VNode {
  const [topCause] = summary.causes;
  const findingsSayMore = Object.entries(summary.open_findings).some(
    ([pattern, runs]) =>
      !summary.causes.some((cause) => cause.error_type === patternText(pattern) && cause.runs === runs),
  );
  const [unread, moreUnread] = usePaged(errors, LINES_LISTED);
  const runLines = (counts: Record<string, number>, line: (name: string) => Pick<Line, "label" | "filter">): Line[] =>
    Object.entries(counts).map(([name, count]) => ({ ...line(name), count, text: counted(count, "run") }));
  return (
    <>
      <Notices
        notes={[
          summary.synthetic && SYNTHETIC_NOTE,
          ...scoreWarnings(summary),
          gradeWarnings(summary).join(" "),
          ...idleRuleWarnings(summary),
          errors.length > 0 &&
            `${counted(errors.length, "file")} could not be read in full, so runs may be missing from these figures.`,
        ]}
      />
      <div class="cards">
        <section aria-label="Pass rate">
          <PassRate summary={summary} />
          <ul class="hint">
            {[...summaryFacts({ ...summary, blame: {} }), ...judged].map((fact) => (
              <li key={fact}>{fact}</li>
            ))}
          </ul>
        </section>
        {topCause && (
          <div>
            <Ranking
              title="Why runs failed"
              lines={summary.causes.map(({ error_type, tasks_lost, runs }) => ({
                label: error_type,
                count: tasks_lost,
                text:
                  tasks_lost === runs
                    ? counted(runs, "run")
                    : `${counted(tasks_lost, "task")}, ${counted(runs, "run")}`,
                filter: { cause: error_type },
              }))}
            />
            {topCause.repair && (
              <p class="advice">
                <strong>Change first:</strong> {plainText(topCause.repair)}
              </p>
            )}
          </div>
        )}
        <Ranking
          title="Why the grader failed them"
          lines={(summary.graded_causes ?? []).map(({ cause, runs }) => ({
            label: CAUSE_NAMES[cause],
            count: runs,
            text: counted(runs, "run"),
            filter: { graded: cause },
          }))}
        />
        <Ranking
          title="Whose fault"
          lines={runLines(summary.blame, (blame) => ({
            label: blamed(blame as Blame),
            filter: { blame },
          }))}
        />
        {findingsSayMore && (
          <Ranking
            title="Open findings, in all runs"
            lines={runLines(summary.open_findings, (finding) => ({ label: patternText(finding), filter: { finding } }))}
          />
        )}
        <Ranking
          title="Every run fails alike: check the task itself"
          lines={summary.always_failing_tasks.map(({ task_id, runs, error_type }) => ({
            label: `task ${task_id}: ${error_type}`,
            count: runs,
            text: counted(runs, "run"),
            filter: { task: task_id },
          }))}
        />
        {errors.length > 0 && (
          <Section title="Files that could not be read">
            <ul>
              {unread.map(({ source_path, message }) => (
                <li key={source_path}>{plainText(message)}</li>
              ))}
            </ul>
            {moreUnread}
          </Section>
        )}
      </div>
    </>
  );
}
