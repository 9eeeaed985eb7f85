import { hasConsent } from "../../conversation/consent/write-consent.js";
import { type Call, type Conversation, conversationOf } from "../../conversation/conversation.js";
import type { Scalar } from "../../conversation/values/leaves.js";
import { holdsToken, spellingsOf } from "../../conversation/values/mentions.js";
import type { JsonObject } from "../../support/json.js";
import { memo } from "../../support/memo.js";
import { oneLine } from "../../support/text.js";
import type { CallStep, RunFacts } from "../rule.js";
import type { Scope } from "./expression.js";

const scopes = new WeakMap<CallStep, CallScope>();

/** All the rules share one scope for a call. */
export function scopeOf(call: CallStep, facts: RunFacts): CallScope {
  return memo(scopes, call, () => new CallScope(call, facts));
}

function entryOf({ name, arguments: args, value }: Call): JsonObject {
  return { name, args, result: value ?? null };
}

/** In a guard, an earlier call with no result is a sibling that is about to run, and counts as made. */
const isPending = ({ event }: Call): boolean => event.result === undefined;

const positionsOfCalls = ({ calls }: Conversation): Map<CallStep["event"], number> =>
  new Map(calls.map(({ event, at }) => [event, at]));

class CallScope implements Scope {
  readonly tool: string;
  readonly args: JsonObject;
  readonly command: string;
  readonly files_changed: readonly string[];
  #before: Conversation | undefined;
  #calls: JsonObject[] | undefined;
  #confirmed: boolean | undefined;

  constructor(
    private readonly call: CallStep,
    private readonly facts: RunFacts,
  ) {
    const { event, step } = call;
    this.tool = event.name;
    this.args = event.arguments;
    this.command = event.action?.type === "shell" ? step.action : "";
    this.files_changed = step.files_changed;
  }

  /** The conversation before the call. */
  get before(): Conversation {
    if (!this.#before) {
      const whole = conversationOf(this.facts.run.events);
      this.#before = whole.before(whole.derived(positionsOfCalls).get(this.call.event) ?? whole.end);
    }
    return this.#before;
  }

  get calls(): JsonObject[] {
    this.#calls ??= this.before.agentCalls
      .filter((call) => call.accepted || (this.facts.isProposed && isPending(call)))
      .map((call) => call.derived(entryOf));
    return this.#calls;
  }

  get confirmed(): boolean {
    this.#confirmed ??= hasConsent(this.withUser(), this.call.event);
    return this.#confirmed;
  }

  record(id: Scalar): JsonObject {
    const name = oneLine(JSON.stringify(id), 80);
    const isChanging = (call: Call): boolean => isPending(call) && call.effect === "write" && call.target?.id === id;
    if (this.facts.isProposed && this.before.agentCalls.some(isChanging))
      throw new Error(`an earlier call that changes ${name} has no result yet`);
    const record = this.before.record(id);
    if (!record) throw new Error(`no result has shown the record ${name}`);
    return record;
  }

  userSaid(value: Scalar): boolean {
    const conversation = this.withUser();
    if (conversation.userMessages.length > 0) return conversation.userSaid(value);
    const task = this.facts.run.task?.toLowerCase() ?? "";
    return spellingsOf(value).some((spelling) => holdsToken(task, spelling));
  }

  seen(value: Scalar): boolean {
    return this.before.resultsShowing(value).length > 0;
  }

  private withUser(): Conversation {
    if (this.facts.run.hidesUser) throw new Error("the user's words can't be seen from here");
    return this.before;
  }
}
