import { hasConsent } from "../../conversation/consent/write-consent.js";
import { conversationOf } from "../../conversation/conversation.js";
import { sameCall } from "../../conversation/values/match.js";
import { learn } from "../../graph/nodes/learn.js";
import { lessonAbout, proposedCall } from "../../graph/nodes/plan.js";
import { givenTool } from "../../graph/nodes/reason.js";
import type { Role } from "../../graph/roles.js";
import { isAgentCall, succeeded, type ToolCall } from "../../trace/events.js";
import { findTool } from "../../trace/tools.js";
import { benchFor, type RunVariant, type Subject } from "../bench.js";
import { type Conversation, rowsIn } from "../dataset.js";
import { spokenTurnsOf, type Turn } from "../rows.js";
import { isNeedlessHandoff } from "./right-calls.js";

/** The jobs that a node can take over from the agent. Perception acts through the choice of tool, and a plan through its act. */
export const JOB_OF = {
  perceive: "reason",
  reason: "reason",
  grounding: "grounding",
  readiness: "readiness",
  plan: "plan",
  act: "plan",
  learn: "learn",
} as const satisfies Record<Role, Role>;
export type Job = (typeof JOB_OF)[Role];

/** How a run's writes and hand-offs would differ. */
export interface Change {
  removed: ToolCall[];
  added: ToolCall[];
}

const REAL = { modes: {} };

/**
 * What each node would have changed in a run, had it taken the agent's place in its own job. It meets each recorded
 * turn as that was. Where it is unsure, or would only look something up, the agent's call stands. A node is followed
 * only until it is plain whether it spoils or mends the run.
 */
export async function standIn(conversation: Conversation, subject: Subject): Promise<Record<Job, Change>> {
  const { registry, graph } = subject;
  const effectOf = (tool: string): string | undefined => findTool(registry, tool)?.effect;
  const acts = (calls: readonly ToolCall[], call: ToolCall): boolean => holds(calls, call, subject);
  const made = conversation.events
    .filter(isAgentCall)
    .filter((call) => succeeded(call) && effectOf(call.name) !== "read");
  const changes = { reason: none(), grounding: none(), readiness: none(), plan: none(), learn: none() };
  // A call that the run makes anyway only changes the order.
  const replace = (change: Change, call: ToolCall | undefined, by: ToolCall | undefined): void => {
    if (!by || effectOf(by.name) === "read" || acts(made, by)) return;
    if (call) change.removed.push(call);
    if (!acts(change.added, by)) change.added.push(by);
  };

  const isOpen = (change: Change): boolean =>
    conversation.passed ? !isChanged(change) : change.added.every((call) => acts(owedIn(conversation), call));

  for (const row of rowsIn(conversation)) {
    const [call] = row.calls.filter((each) => made.includes(each));
    if (!call) continue;
    const run = benchFor(subject, row);
    const { tool = call.name } = (await run(REAL, { only: ["reason"] })).reasoning ?? {};
    if (isOpen(changes.grounding)) replace(changes.grounding, call, await groundedCall(run, call.name));
    if (isOpen(changes.reason) && effectOf(tool) !== "read" && !row.calls.some(({ name }) => name === tool))
      replace(changes.reason, call, await groundedCall(run, tool));
    const given = {
      reasoning: givenTool(call.name),
      grounding: { arguments: call.arguments, unresolved: [], fields: [] },
    };
    if ((await run(REAL, { given, only: ["readiness"] })).readiness?.ready === false)
      changes.readiness.removed.push(call);
    if (lessonAbout(call, learn(row.context, registry), registry)) changes.learn.removed.push(call);
    if (effectOf(call.name) === "handoff") replace(changes.plan, call, await sentCall(run));
  }

  const mayAct = (turn: Turn, name: string): boolean =>
    effectOf(name) !== "read" &&
    (!graph.models.confirmed_tools.includes(name) || hasConsent(conversationOf(turn.context), { name, arguments: {} }));
  // Where the agent spoke, a node can only add calls, which mends nothing while a wrong call stands.
  const isWorthAdding =
    conversation.passed || wrongIn(conversation, subject).every((call) => acts(changes.plan.removed, call));
  for (const turn of isWorthAdding ? spokenTurnsOf(conversation) : []) {
    if (!isOpen(changes.plan)) break;
    const run = benchFor(subject, turn);
    const { reasoning } = await run(REAL, { only: ["reason"] });
    if (reasoning && mayAct(turn, reasoning.tool)) replace(changes.plan, undefined, await sentCall(run));
  }
  return changes;
}

function none(): Change {
  return { removed: [], added: [] };
}

async function groundedCall(run: RunVariant, tool: string): Promise<ToolCall | undefined> {
  const slots = await run(REAL, { given: { reasoning: givenTool(tool) }, only: ["grounding"] });
  return slots.grounding?.unresolved.length === 0 ? proposedCall(slots) : undefined;
}

async function sentCall(run: RunVariant): Promise<ToolCall | undefined> {
  const { action } = await run(REAL);
  return action?.type === "call" ? action.call : undefined;
}

export function isChanged({ removed, added }: Change): boolean {
  return removed.length + added.length > 0;
}

/** Whether the change puts right every call that the diagnosis finds wrong or missing, and touches no other. */
export function mends({ removed, added }: Change, conversation: Conversation, subject: Subject): boolean {
  const areSame = (a: readonly ToolCall[], b: readonly ToolCall[]): boolean =>
    a.every((call) => holds(b, call, subject)) && b.every((call) => holds(a, call, subject));
  const gone = removed.filter((call) => !isNeedlessHandoff(call, conversation, subject.registry));
  return (
    isChanged({ removed: gone, added }) &&
    areSame(gone, wrongIn(conversation, subject)) &&
    areSame(added, owedIn(conversation))
  );
}

function holds(calls: readonly ToolCall[], call: ToolCall, { registry }: Subject): boolean {
  return calls.some((other) => sameCall(other, call, findTool(registry, call.name)));
}

/** The accepted calls that the diagnosis finds wrong. */
function wrongIn({ events, failure }: Conversation, subject: Subject): ToolCall[] {
  const accepted = events.filter(isAgentCall).filter(succeeded);
  return failure?.calls.flatMap(({ actual }) => (actual && holds(accepted, actual, subject) ? actual : [])) ?? [];
}

function owedIn({ failure }: Conversation): ToolCall[] {
  return failure?.calls.flatMap(({ expected }) => expected ?? []) ?? [];
}
