import { hasFailed } from "../../graph/llm/schema.js";
import { modelCallsIn, type Slots } from "../../graph/slots.js";
import type { Failure } from "../../lab/convert/schema.js";
import type { Explanation } from "../../lab/evaluate/explain.js";
import { unique } from "../../support/collections.js";
import { counted, oneLine, percent } from "../../support/text.js";
import type { ToolCall } from "../../trace/events.js";
import { leadText } from "./leads.js";

const EVENTS_SHOWN = 6;
const LINE_LENGTH = 220;

function callText(call: ToolCall): string {
  return `${call.name} ${JSON.stringify(call.arguments)}`;
}

function listed(items: readonly string[]): string {
  return items.join(", ") || "none";
}

const SLOT_LINES: { [Name in keyof Slots]: (slot: Slots[Name]) => string[] } = {
  perception: ({ intent, consent, calls, leads, states }) => [
    `${counted(calls.length, "call")} so far; the user's consent: ${consent}${intent ? `; wants a ${intent}` : ""}`,
    `at hand: ${unique(leads.map(leadText)).join("; ") || "nothing new"}`,
    ...(states.length > 0
      ? [`records under discussion: ${listed(unique(states.map((state) => state.replace(/^\w+ /, ""))))}`]
      : []),
  ],
  reasoning: ({ tool, confidence, alternatives }) => [
    `${tool} (${percent(confidence)})`,
    `alternatives: ${listed(alternatives.map((other) => `${other.tool} (${percent(other.confidence)})`))}`,
  ],
  grounding: ({ fields, unresolved }) => [
    ...fields.map((f) => `${f.name} = ${JSON.stringify(f.value)} (${percent(f.confidence)}), source: ${f.source}`),
    `unresolved: ${listed(unresolved)}`,
  ],
  readiness: ({ ready, reasons }) => [ready ? "ready" : `held: ${reasons.join("; ")}`],
  plan: ({ step, reason }) => [`${step}: ${reason}`],
  action: (action) => [action.type === "call" ? callText(action.call) : `says: ${action.text}`],
  learning: ({ rejected, done }) => [
    `${counted(done.length, "call")} done; rejected: ${listed(rejected.map(callText))}`,
  ],
};

export function slotLines<Name extends keyof Slots>(name: Name, slots: Partial<Slots>): string[] {
  const slot = slots[name] as Slots[Name] | undefined;
  const asked = modelCallsIn({ [name]: slot }).filter(hasFailed);
  const failures = asked.map(({ status, problem }) => `the model's call failed (${status}): ${problem}`);
  return slot ? [...failures, ...SLOT_LINES[name](slot)] : [];
}

function failureLines({ error_type, message_index, blame, calls }: Failure): string[] {
  const place = message_index === null ? "" : ` at message ${message_index}`;
  return [
    `${error_type ?? "no cause found"}${place}, blame: ${blame ?? "unknown"}`,
    ...calls.flatMap(({ actual, expected }) => [
      ...(actual ? [`made: ${callText(actual)}`] : []),
      ...(expected ? [`wanted: ${callText(expected)}`] : []),
    ]),
  ];
}

export function explanationText(explanation: Explanation): string {
  const { row_index, simulation_id, task_id, split, message_index, variant, context, outcome } = explanation;
  const section = (title: string, lines: readonly string[]): string =>
    [oneLine(title, LINE_LENGTH), ...lines.map((line) => `  ${oneLine(line, LINE_LENGTH)}`)].join("\n");
  const recent = context.slice(-EVENTS_SHOWN);
  const verdicts = Object.entries(outcome.metrics).map(
    ([name, hit]) => `${name}: ${hit === null ? "n/a" : hit ? "yes" : "no"}`,
  );
  return [
    section(`Row ${row_index}, ${variant}`, [
      `${split} split, task ${task_id}, simulation ${simulation_id}, message ${message_index}`,
    ]),
    section(
      `Context (the last ${recent.length} of ${counted(context.length, "event")})`,
      recent.map((event) =>
        event.type === "message"
          ? `${event.role}: ${event.text}`
          : `${callText(event)} → ${event.result?.text ?? "no result"}`,
      ),
    ),
    ...explanation.nodes.map(({ role, mode, slot }) =>
      section(`${role} (${mode}) → ${slot}`, slotLines(slot, explanation.slots)),
    ),
    section("The agent called", explanation.expected_calls.map(callText)),
    section("Verdict on the graph, against the agent's call", [verdicts.join(", "), ...explanation.differences]),
    ...(explanation.failure ? [section("The agent's run failed", failureLines(explanation.failure))] : []),
  ].join("\n\n");
}
