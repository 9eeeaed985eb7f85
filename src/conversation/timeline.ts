import type { Domain } from "../domains/environment.js";
import { findDomain } from "../domains/registry.js";
import { append, memo } from "../support/memo.js";
import type { TraceEvent } from "../trace/events.js";
import { findTool, type ToolRegistry } from "../trace/tools.js";
import type { Run } from "../trace/trace.js";
import { Call, Message, type Moment } from "./moments.js";
import { type Effect, effectOfName } from "./tools/effect.js";
import { inferTool } from "./tools/infer.js";
import { ValueSearch } from "./values/provenance.js";

/** What is known of a run besides its events. */
export type RunDetails = Pick<Run, "ending"> & Partial<Omit<Run, "events">>;

/** The events of a conversation, sorted into lists. It only grows, so every `Conversation` over it stays true. */
export class Timeline {
  readonly events: TraceEvent[] = [];
  readonly moments: Moment[] = [];
  readonly instructions: Message[] = [];
  readonly messages: Message[] = [];
  readonly userMessages: Message[] = [];
  readonly agentMessages: Message[] = [];
  readonly calls: Call[] = [];
  readonly agentCalls: Call[] = [];
  readonly agentCallsByTool = new Map<string, Call[]>();
  readonly values = new ValueSearch(this);
  /** By position: a call's result, else the event. A caller may fill in a result later. */
  private readonly readFrom: unknown[] = [];
  private readonly effects = new Map<string, Effect | undefined>();

  constructor(
    readonly details: RunDetails,
    private readonly tools: ToolRegistry = { tools: [] },
    private readonly firstStepAt = 0,
  ) {}

  /** Whether these events and its own are the same, as far as both go. */
  agreesWith(events: readonly TraceEvent[]): boolean {
    const shared = Math.min(events.length, this.events.length);
    for (let at = 0; at < shared; at++) {
      const event = events[at] as TraceEvent;
      if (event !== this.events[at] || stateOf(event) !== this.readFrom[at]) return false;
    }
    return true;
  }

  /** Adds those of the events that lie past its end. */
  extendTo(events: readonly TraceEvent[]): void {
    if (events.length <= this.events.length) return;
    for (const event of events.slice(this.events.length)) this.add(event);
    this.effects.clear();
    this.values.forget();
  }

  private add(event: TraceEvent): void {
    const at = this.events.push(event) - 1;
    this.readFrom.push(stateOf(event));
    if (event.type === "reasoning") return;
    const stepId =
      at < this.firstStepAt || (event.type === "message" && event.role === "system") ? 0 : this.moments.length + 1;
    const moment =
      event.type === "message"
        ? this.addMessage(new Message(event, at, stepId))
        : event.type === "call"
          ? this.addCall(new Call(event, at, stepId, this))
          : { event, at, stepId };
    if (stepId > 0) this.moments.push(moment);
  }

  private addMessage(message: Message): Message {
    const { role } = message.event;
    if (role !== "system") this.messages.push(message);
    (role === "system" ? this.instructions : role === "user" ? this.userMessages : this.agentMessages).push(message);
    return message;
  }

  private addCall(call: Call): Call {
    this.calls.push(call);
    if (call.event.by === "agent") {
      this.agentCalls.push(call);
      append(this.agentCallsByTool, call.name, call);
    }
    return call;
  }

  get domain(): Domain | undefined {
    return findDomain(this.details.domain, [...this.agentCallsByTool.keys()]);
  }

  effectOf(tool: string): Effect | undefined {
    return memo(
      this.effects,
      tool,
      () =>
        findTool(this.tools, tool)?.effect ??
        this.domain?.effectOf(tool) ??
        effectOfName(tool) ??
        this.shownEffect(tool),
    );
  }

  private shownEffect(tool: string): Effect | undefined {
    const { events, calls } = this;
    const sites = calls
      .filter(({ name }) => name === tool)
      .map(({ event, at }) => ({ call: event, events, position: at }));
    return sites.length > 0 ? inferTool(tool, sites).effect : undefined;
  }
}

function stateOf(event: TraceEvent): unknown {
  return (event.type === "call" && event.result) || event;
}
