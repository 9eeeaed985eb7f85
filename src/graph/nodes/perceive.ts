import { confirmationOf } from "../../conversation/consent/consent.js";
import type { Conversation, Message } from "../../conversation/conversation.js";
import { type Call, conversationOf, lastBefore } from "../../conversation/conversation.js";
import { unique } from "../../support/collections.js";
import { remembered } from "../../support/memo.js";
import type { Context } from "../context.js";
import { factsOf } from "../selection/call-facts.js";
import { progressOf } from "../selection/progress.js";
import { replyCue } from "../selection/reply-cue.js";
import { type Segment, type Wording, wordingOf } from "../selection/tokens.js";
import type { Perception } from "../slots.js";

const SILENCE: Wording = { segments: [], words: [], values: new Set() };
const unusedLead = remembered((source) => `unused ${source}`);
const EMPTY_RESULT = /^(?:\[\]|\{\}|null|)$/;

/** Reads where a conversation stands. It knows no domain and nothing was fitted for it. */
export function perceive(context: Context): Perception {
  const conversation = conversationOf(context);
  const { agentCalls, lastUserAt, userMessages, agentMessages } = conversation;
  const wording = (message: Message | undefined): Wording => (message ? wordingOf(message) : SILENCE);
  const request = wording(conversation.reply);
  const proposal = wording(lastBefore(agentMessages, { at: lastUserAt }, ({ event }) => event.text !== ""));
  const earlier = userMessages.filter(({ at }) => at < lastUserAt).map(wordingOf);
  const earlierWords = new Set(earlier.flatMap(({ words }) => words));
  const used = new Set<string>();
  for (const call of agentCalls) for (const value of factsOf(call).given) used.add(value);
  const exchange = { reply: conversation.reply, proposal: conversation.proposal };
  const focus = recordsInFocus(conversation, [proposal, request]);
  return {
    intent: null,
    // Dear to read, and most tools don't ask for it.
    get consent(): Perception["consent"] {
      return confirmationOf(exchange).consent;
    },
    reply_cue: replyCue(conversation),
    calls: agentCalls.map((call) => call.derived(call.at > lastUserAt ? ofThisTurn : ofEarlierTurn)),
    user_turns: earlier.length + (lastUserAt < 0 ? 0 : 1),
    words: {
      request: request.words,
      proposal: proposal.words,
      earlier: [...earlierWords],
      open: openWords([proposal, request], focus[0]?.token),
    },
    leads: leadsOf(conversation, used, { request, proposal, earlier, earlierWords }),
    progress: progressOf(agentCalls, used, request, earlierWords),
    states: unique([
      ...focus.flatMap(({ states }, place) => states.map((state) => `${place === 0 ? "first" : "later"} ${state}`)),
      ...agentCalls.slice(-1).flatMap((call) => factsOf(call).states.map((state) => `latest ${state}`)),
    ]),
  };
}

/** Every later turn of a conversation perceives the same of a call. */
function ofEarlierTurn({ name, accepted, event }: Call): Perception["calls"][number] {
  const outcome = !accepted ? "failed" : EMPTY_RESULT.test(event.result?.text ?? "") ? "empty" : "ok";
  return { name, outcome, this_turn: false };
}

function ofThisTurn(call: Call): Perception["calls"][number] {
  return { ...ofEarlierTurn(call), this_turn: true };
}

/** Records that were looked up, are named in the last exchange, and that no call of this turn has touched. */
function recordsInFocus(
  conversation: Conversation,
  exchange: readonly Wording[],
): { token: string; states: string[] }[] {
  const handled = conversation.derived(handledValues);
  const statesOf = new Map<string, string[]>();
  for (const call of conversation.agentCalls.filter(({ accepted }) => accepted)) {
    const { given, ids, states } = factsOf(call);
    const own = ids[0]?.token;
    if (own !== undefined && given.includes(own) && states.length > 0) statesOf.set(own, states);
  }
  return unique(exchange.flatMap(({ values }) => [...values])).flatMap((token) => {
    const states = statesOf.get(token);
    return states && !handled.has(token) ? [{ token, states }] : [];
  });
}

/** The words around the first record in focus: they say what is to be done with it. */
function openWords(exchange: readonly Wording[], token: string | undefined): string[] {
  const names = (segment: Segment | undefined): boolean => segment?.values.some((v) => v.token === token) ?? false;
  const around = ({ segments }: Wording): Segment[] =>
    segments.filter((segment, at) => names(segment) || (names(segments[at - 1]) && segment.words.length < 12));
  return unique(exchange.flatMap(around).flatMap(({ words }) => words));
}

/** The values that a call has taken since the user last spoke. */
function handledValues({ agentCalls, lastUserAt }: Conversation): ReadonlySet<string> {
  return new Set(agentCalls.flatMap((call) => (call.at > lastUserAt ? factsOf(call).given : [])));
}

function leadsOf(
  conversation: Conversation,
  used: ReadonlySet<string>,
  {
    request,
    proposal,
    earlier,
    earlierWords,
  }: { request: Wording; proposal: Wording; earlier: readonly Wording[]; earlierWords: ReadonlySet<string> },
): string[] {
  const calls = conversation.agentCalls;
  const handled = conversation.derived(handledValues);
  const requestWords = new Set(request.words);
  const leads = new Set<string>();
  const shown = new Set<string>();
  for (const call of calls) {
    for (const { token, source, title } of factsOf(call).ids) {
      shown.add(token);
      const state = used.has(token) ? "used" : "unused";
      if (state === "unused") leads.add(unusedLead(source));
      if (handled.has(token)) continue;
      if (request.values.has(token)) leads.add(`requested ${state} ${source}`);
      if (proposal.values.has(token)) leads.add(`proposed ${state} ${source}`);
      const noun = title.at(-1);
      if (noun === undefined || state === "used") continue;
      if (requestWords.has(noun)) leads.add(`described ${source}`);
      else if (earlierWords.has(noun)) leads.add(`described earlier ${source}`);
    }
  }
  for (const wording of [request, ...earlier]) {
    for (const { values } of wording.segments) {
      for (const { token, shape } of values)
        if (!used.has(token) && !shown.has(token))
          leads.add(`${wording === request ? "said" : "said earlier"} ${shape}`);
    }
  }
  return [...leads];
}
