import type { Domain } from "../domains/environment.js";
import type { JsonObject } from "../support/json.js";
import { memo } from "../support/memo.js";
import type { ToolCall, TraceEvent } from "../trace/events.js";
import type { ToolRegistry } from "../trace/tools.js";
import { type Confirmation, confirmationOf, type LastExchange, lastExchange } from "./consent/consent.js";
import { KeepsDerived } from "./derived.js";
import { type Call, countBefore, lastBefore, type Message, type Moment } from "./moments.js";
import { byTarget } from "./target.js";
import { type RunDetails, Timeline } from "./timeline.js";
import type { Effect } from "./tools/effect.js";
import { recentCallsOf, recentTurnsOf, type Turn } from "./turns.js";
import type { Scalar } from "./values/leaves.js";
import { ownRecord } from "./values/own-record.js";
import type { Source } from "./values/provenance.js";
import { type WordUse, wordUseOf } from "./word-use.js";

export { between, Call, earliest, firstAfter, lastBefore, type Message, type Moment, placeOf } from "./moments.js";

/**
 * Who said and did what, up to some position. It holds no grade and no gold, and it never changes.
 * Views of one conversation share their messages and calls, and all that has been worked out about those.
 */
export class Conversation extends KeepsDerived {
  private readonly lists = new Map<readonly Moment[], readonly Moment[]>();

  constructor(
    private readonly timeline: Timeline,
    /** The number of its events. */
    readonly end: number,
  ) {
    super();
  }

  /** The conversation before position `at`. Making the view costs nothing; each list that is read is copied once. */
  before(at: number): Conversation {
    return new Conversation(this.timeline, Math.min(at, this.end));
  }

  /** The conversation that these events make, if they repeat its own as far as both go. Only new ones are read. */
  continuedTo(events: readonly TraceEvent[]): Conversation | undefined {
    if (!this.timeline.agreesWith(events)) return undefined;
    this.timeline.extendTo(events);
    return events.length === this.end ? this : new Conversation(this.timeline, events.length);
  }

  get run(): RunDetails {
    return this.timeline.details;
  }

  get domain(): Domain | undefined {
    return this.timeline.domain;
  }

  get events(): readonly TraceEvent[] {
    return this.derived(Conversation.eventsOf);
  }

  /** The steps: every event but reasoning and system messages. */
  get moments(): readonly Moment[] {
    return this.visible(this.timeline.moments);
  }

  /** The system messages. */
  get instructions(): readonly Message[] {
    return this.visible(this.timeline.instructions);
  }

  /** The user's and the agent's. */
  get messages(): readonly Message[] {
    return this.visible(this.timeline.messages);
  }

  get userMessages(): readonly Message[] {
    return this.visible(this.timeline.userMessages);
  }

  get agentMessages(): readonly Message[] {
    return this.visible(this.timeline.agentMessages);
  }

  /** The user's too. */
  get calls(): readonly Call[] {
    return this.visible(this.timeline.calls);
  }

  get agentCalls(): readonly Call[] {
    return this.visible(this.timeline.agentCalls);
  }

  /** The agent's writes, the rejected ones too. */
  get writes(): readonly Call[] {
    return this.derived(writesOf);
  }

  /** The agent's first call that hands the user on. */
  get handoff(): Call | undefined {
    return this.agentCalls.find(({ effect }) => effect === "handoff");
  }

  /** The agent's calls of one tool. */
  callsOf(tool: string): readonly Call[] {
    return this.visible(this.timeline.agentCallsByTool.get(tool) ?? NONE);
  }

  /** The agent's calls on the record that `call` acts on. Calls that name no record count as acting on the same. */
  callsOn(call: ToolCall): readonly Call[] {
    return this.derived(callsByTarget)(call);
  }

  /** Undefined for a tool that was never called and whose name says nothing. */
  effectOf(tool: string): Effect | undefined {
    return this.timeline.effectOf(tool);
  }

  /** What the user last said to the agent's proposal. */
  get confirmation(): Confirmation {
    return confirmationOf(this.derived(Conversation.lastExchangeOf));
  }

  /** The user's last message. */
  get reply(): Message | undefined {
    return this.derived(Conversation.lastExchangeOf).reply;
  }

  /** The agent's message that `reply` answers. A greeting is none. */
  get proposal(): Message | undefined {
    return this.derived(Conversation.lastExchangeOf).proposal;
  }

  /** `proposal` and `reply`, as far as they exist. */
  get exchange(): readonly Message[] {
    return [this.proposal, this.reply].filter((message) => message !== undefined);
  }

  /** The latest messages, the last one first. */
  get recentTurns(): readonly Turn[] {
    return this.derived(recentTurnsOf);
  }

  /** The agent's latest calls, the last one first. */
  get recentCalls(): readonly Call[] {
    return this.derived(recentCallsOf);
  }

  /** The position of the user's last message with any text, or -1. */
  get lastUserAt(): number {
    return lastBefore(this.timeline.userMessages, { at: this.end }, ({ event }) => event.text !== "")?.at ?? -1;
  }

  get words(): WordUse {
    return this.derived(wordUseOf);
  }

  /** Whether the user's own words hold the value. Text in a tool's result doesn't count. */
  userSaid(value: Scalar): boolean {
    return this.sees(this.timeline.values.userMentions(value)[0]);
  }

  /** The agent's accepted calls whose result holds the value. */
  resultsShowing(value: Scalar): readonly Call[] {
    return this.visible(this.timeline.values.resultsShowing(value));
  }

  /** The first message or call that could have taught the agent the value. */
  sourceOf(value: Scalar): Source | undefined {
    return this.timeline.values.sourcesOf(value).find(({ moment }) => this.sees(moment));
  }

  /** The latest object in a tool's result that has this id as its own. */
  record(id: Scalar): JsonObject | undefined {
    return ownRecord(String(id), this.resultsShowing(id));
  }

  private sees(moment: Moment | undefined): boolean {
    return moment !== undefined && moment.at < this.end;
  }

  private visible<Item extends Moment>(all: readonly Item[]): readonly Item[] {
    return memo(this.lists, all, () => all.slice(0, countBefore(all, this.end))) as readonly Item[];
  }

  private static eventsOf({ timeline, end }: Conversation): TraceEvent[] {
    return timeline.events.slice(0, end);
  }

  private static lastExchangeOf({ timeline, end }: Conversation): LastExchange {
    return lastExchange(timeline.userMessages, timeline.agentMessages, end);
  }
}

const NONE: readonly Call[] = [];

function writesOf({ agentCalls }: Conversation): Call[] {
  return agentCalls.filter(({ effect }) => effect === "write");
}

function callsByTarget({ agentCalls }: Conversation): (call: ToolCall) => Call[] {
  return byTarget(agentCalls);
}

/**
 * Indexes a run. `tools` says which tools write; of any other, the domain, its name or its calls tell.
 * The events before `firstStepAt`, such as a coding run's request, are no steps.
 */
export function readConversation(
  { events, ending = { status: "completed" }, ...details }: Partial<RunDetails> & { events: readonly TraceEvent[] },
  tools?: ToolRegistry,
  firstStepAt?: number,
): Conversation {
  const timeline = new Timeline({ ...details, ending }, tools, firstStepAt);
  timeline.extendTo(events);
  return new Conversation(timeline, events.length);
}

/** By a list of events, its view. By the first of them, an empty view that later lists can continue. */
const known = new WeakMap<readonly TraceEvent[] | TraceEvent, Conversation>();

/**
 * The index of a list of events, for code that is handed plain events, as a graph's nodes are. Lists that start with
 * the same event objects share one index, as the rows of a run do. A list keeps its view, and what is derived from it.
 */
export function conversationOf(events: readonly TraceEvent[]): Conversation {
  const [first] = events;
  if (!first) return readConversation({ events });
  let conversation = known.get(events)?.continuedTo(events) ?? known.get(first)?.continuedTo(events);
  if (!conversation) {
    conversation = readConversation({ events });
    known.set(first, conversation.before(0));
  }
  known.set(events, conversation);
  return conversation;
}

/** Lets go of the list's view, with all that was derived from it. */
export function forgetView(events: readonly TraceEvent[]): void {
  known.delete(events);
}
