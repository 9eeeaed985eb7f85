import { visibleToAgent } from "../graph/context.js";
import { type CallEvent, isAgentCall, type ToolCall, type TraceEvent } from "../trace/events.js";
import type { Run } from "../trace/trace.js";

/** A moment at which the agent had to act, and the calls that it made: none when it spoke to the user. */
export interface Turn {
  context: readonly TraceEvent[];
  calls: readonly ToolCall[];
}

/** An assistant message that calls tools: one decision to predict. */
export interface Row extends Turn {
  simulationId: string;
  /** The unit that splits and intervals keep together: the task, or the conversation where there are no tasks. */
  taskId: string;
  /** The message's position in the source's own list. */
  messageIndex: number;
  /** What the agent saw before this message: not its text, and none of the user's own calls. */
  context: readonly TraceEvent[];
  /** The label: every call that the message made. Never empty. */
  calls: CallEvent[];
  /** Set on a copy that is made for fitting, which passes these over. */
  wrongArguments?: string[];
}

export function rowsOf(run: Pick<Run, "id" | "taskId" | "events">): Row[] {
  const events = run.events.filter(visibleToAgent);
  const rows: Row[] = [];
  for (const [position, event] of events.entries()) {
    if (!isAgentCall(event)) continue;
    const open = rows.at(-1);
    if (open && inOneMessage(open.calls[0], event)) {
      open.calls.push(event);
      continue;
    }
    let start = position;
    while (inOneMessage(events[start - 1], event)) start--;
    rows.push({
      simulationId: run.id,
      taskId: run.taskId ?? run.id,
      messageIndex: event.messageIndex ?? position,
      context: events.slice(0, start),
      calls: [event],
    });
  }
  return rows;
}

/** The turns at which the agent spoke and called nothing. They are no rows, but a graph can act wrongly at them. */
export function spokenTurnsOf({ events }: Pick<Run, "events">): Turn[] {
  const visible = events.filter(visibleToAgent);
  const opening = visible.findIndex((event) => event.type === "message" && event.role === "user");
  return visible.flatMap((event, position) => {
    const next = visible[position + 1];
    const speaks = event.type === "message" && event.role === "assistant" && next?.type !== "call";
    return speaks && position > opening ? [{ context: visible.slice(0, position), calls: [] }] : [];
  });
}

function inOneMessage(earlier: TraceEvent | undefined, call: CallEvent): boolean {
  return call.messageIndex !== undefined && earlier?.messageIndex === call.messageIndex;
}
