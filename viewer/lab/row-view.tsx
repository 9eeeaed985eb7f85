import type { VNode } from "preact";
import type { Rank } from "../../src/lab/evaluate/ranks.js";
import type { LabData, LabPart, LabRow, Miss, RowDetail, RowPassage } from "../../src/render/page/lab-data.js";
import { maxBy } from "../../src/support/collections.js";
import { canonicalJson } from "../../src/support/json.js";
import { percent, plainText } from "../../src/support/text.js";
import type { ToolCall } from "../../src/trace/events.js";
import { Badge, Choice, Copyable, Name, Notices, Section } from "../parts/basics.js";
import { CallTable } from "../parts/call-table.js";
import { Loaded } from "../parts/load.js";
import { linkTo } from "../parts/route.js";
import { capitalised, Folded } from "../parts/text.js";
import { type DrawLeaf, scalarText } from "../parts/value.js";
import { explainCommand } from "./command.js";
import { Context, outputsOf } from "./context.js";
import { JOBS } from "./graph-section.js";
import { missText, variantWords } from "./slice.js";

interface RowViewProps {
  lab: LabData;
  row: LabRow;
  variant: string;
  mark: string | undefined;
}

/** One row explained: what the graph saw, what each node made of it, and what the agent did. */
export function RowView({ lab, row, variant, mark }: RowViewProps): VNode {
  const miss = row.misses[variant];
  const heading = <h1>{headingOf(miss)}</h1>;
  return (
    <Loaded<LabPart> script={row.script} otherwise={heading}>
      {({ rows, conversations }) => {
        const detail = rows[row.index];
        const passage = detail?.passages[variant];
        if (!detail || !passage) return <p class="alone">{row.script} is from another run of the lab.</p>;
        const events = conversations[detail.conversation]?.slice(0, detail.seen) ?? [];
        return (
          <div key={row.index} class="run">
            <aside aria-label="Explanation">
              {heading}
              <p class="badges">
                <Badge tone={miss ? "bad" : "good"}>{miss ? "missed" : "right"}</Badge>
                <Choice label="Variant" name="variant" value={variant} options={lab.variants} wording={variantWords} />
              </p>
              <Notices
                notes={
                  passage.outcome.failures?.map(
                    ({ role, problem }) => `The model's call for ${role} failed: ${problem}`,
                  ) ?? []
                }
              />
              <Calls detail={detail} passage={passage} outputs={outputsOf(events)} />
              <Ranks ranks={passage.ranks} />
              <Nodes passage={passage} />
              <Section
                title="In a terminal"
                hint={`${detail.source}, simulation ${detail.simulation_id}, message ${detail.message_index}`}
              >
                <Copyable text={explainCommand(row.index, variant, lab.paths)} label="the command" />
              </Section>
            </aside>
            <div class="pane">
              <Context events={events} mark={mark} />
            </div>
          </div>
        );
      }}
    </Loaded>
  );
}

function headingOf(miss: Miss | undefined): string {
  if (!miss) return "The graph made the agent's call";
  const text = plainText(missText(miss));
  return miss.held || miss.unanswered ? capitalised(text) : `The graph ${text}`;
}

const searchLink: DrawLeaf = (text) => (
  <a href={linkTo({ mark: text })} title="Find this in the conversation">
    {text}
  </a>
);

function Calls({ detail, passage, outputs }: { detail: RowDetail; passage: RowPassage; outputs: string[] }): VNode {
  const { predicted, grounded, fields, metrics } = passage.outcome;
  // A message may make several calls, and any of them is right.
  const labelOf = (call: ToolCall): ToolCall | null =>
    maxBy(detail.expected_calls, (label) => Number(label.name === call.name) * (1 + shared(label, call))) ?? null;
  const faults = fields.filter(({ status }) => status !== "right").map(({ argument }) => argument);
  const isSameTool = predicted.name === grounded.name;
  const table = (call: ToolCall, differing: string[]): VNode => (
    <CallTable
      headings={["The agent", "The graph"]}
      expected={labelOf(call)}
      actual={call}
      differing={differing}
      expectedLeaf={searchLink}
      actualLeaf={searchLink}
      outputs={outputs}
    />
  );
  const made = detail.expected_calls.map(canonicalJson);
  const corrected = detail.right_calls?.find((call) => !made.includes(canonicalJson(call)));
  const others = detail.expected_calls.length - 1;
  return (
    <>
      <Section
        title="From the conversation alone"
        hint={others > 0 ? `The agent made ${others + 1} calls at once, and any of them counts.` : undefined}
      >
        {table(predicted, isSameTool && !metrics.e2e_success ? faults : [])}
      </Section>
      {corrected && (
        <Section
          title="The right call"
          hint="The gold, or the agent's own next try, shows that the agent's call was wrong."
        >
          <CallTable
            headings={["Right", "The agent"]}
            expected={corrected}
            actual={labelOf(corrected)}
            differing={Object.keys(corrected.arguments).filter(
              (name) => !isShared(name, corrected, labelOf(corrected)),
            )}
            expectedLeaf={searchLink}
            actualLeaf={searchLink}
            outputs={outputs}
          />
        </Section>
      )}
      {!isSameTool && !metrics.e2e_success && metrics.argument_match !== null && (
        <Section title="Given the tool">{table(grounded, faults)}</Section>
      )}
    </>
  );
}

function isShared(name: string, label: ToolCall, call: ToolCall | null): boolean {
  return canonicalJson(label.arguments[name]) === canonicalJson(call?.arguments[name] ?? null);
}

function shared(label: ToolCall, call: ToolCall): number {
  return Object.keys(label.arguments).filter((name) => isShared(name, label, call)).length;
}

function rankText({ argument, value, place, of, probability }: Rank): string {
  if (value === undefined) return `${argument ?? "The tool"}: the agent's choice was none of the graph's candidates.`;
  const standing = place
    ? `came ${place} of ${of}, at ${percent(probability, 1)}`
    : `had a ${percent(probability, 1)} chance of being in the list`;
  return `${argument ?? "The tool"}: ${scalarText(value)} ${standing}.`;
}

function Ranks({ ranks }: { ranks: readonly Rank[] }): VNode | null {
  if (ranks.length === 0) return null;
  return (
    <Section title="How the graph ranked the agent's choices">
      <ul>
        {ranks.map((rank) => (
          <li key={rank}>
            <Name text={rankText(rank)} />
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Nodes({ passage: { nodes } }: { passage: RowPassage }): VNode | null {
  if (nodes.length === 0) return null;
  return (
    <Section title="Node by node">
      <ol class="states">
        {nodes.map(({ role, lines }) => (
          <li key={role}>
            <strong>{role}</strong> <small>{JOBS[role]}</small>
            {lines.map((line) => (
              <Folded key={line} text={line} kind="prose" lines={1} />
            ))}
          </li>
        ))}
      </ol>
    </Section>
  );
}
