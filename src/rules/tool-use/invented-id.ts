import type { Message } from "../../conversation/conversation.js";
import { type Call, type Conversation, firstAfter, lastBefore } from "../../conversation/conversation.js";
import { type SourcedValue, sourcesOf } from "../../conversation/values/argument-sources.js";
import { looksLikeId, namesAnId } from "../../conversation/values/ids.js";
import type { Leaf } from "../../conversation/values/leaves.js";
import { unique } from "../../support/collections.js";
import { oneLine } from "../../support/text.js";
import type { ToolSpec } from "../../trace/tools.js";
import { matchAt, type ToolUseRule } from "./match.js";

const IDENTIFYING_KEY = /email|phone|number|code/i;

export const inventedId: ToolUseRule = {
  name: "invented_id",
  errorType: "invented id",
  stage: "grounding",
  weight: 0.25,
  repair: "Let the agent use only ids that a tool returned or the user gave.",
  needs: ["conversation", "domainCalls"],
  verdict: "block",
  readsUser: true,
  *check({ conversation, domainCalls, isProposed }) {
    const { userMessages } = conversation;
    // An agent that works alone takes its ids from a ticket, which a recorded trace may not hold.
    if (userMessages.length === 0 && !isProposed) return;
    for (const { call, tool } of domainCalls) {
      const untold = sourcesOf(conversation, call, (leaf) => isId(leaf, call, tool))
        // A recorded run is charged once, where it first used the id.
        .filter((value) => (isProposed || !value.source) && isUntold(conversation, call, value));
      const invented = untold.map(({ leaf: { field, value } }) => `${field} "${oneLine(String(value), 60)}"`);
      if (invented.length === 0) continue;
      const retry = firstAfter(conversation.callsOf(call.name), call, ({ accepted }) => accepted);
      yield {
        ...matchAt(call, `${invented[0]} appears in no earlier message or result`, {
          resolvedBy: call.accepted ? undefined : retry,
          faultyArguments: unique(untold.map(({ leaf }) => String(leaf.path[0]))),
        }),
        objections: unique(invented).map(
          (id) => `${id} came from neither the user nor a result. Look it up or ask for it.`,
        ),
      };
    }
  },
};

function isId({ field, value, path }: Leaf, { effect }: Call, tool: ToolSpec | undefined): boolean {
  if (tool?.arguments.some(({ name, free_text }) => free_text && name === path[0])) return false;
  return namesAnId(field) || (looksLikeId(value) && (IDENTIFYING_KEY.test(field) || effect === "write"));
}

/** A guess that a look-up then found is no invention. */
function isUntold(conversation: Conversation, call: Call, { leaf, source }: SourcedValue): boolean {
  if (source && source.kind !== "argument") return false;
  const before = conversation.before(call.at);
  if (before.resultsShowing(leaf.value).length > 0) return false;
  return !isRespelt(String(leaf.value), conversation, call);
}

const squeezed = (text: string): string => text.toLowerCase().replace(/[^a-z0-9]/g, "");
const squeezedMessage = ({ event }: Message): string => squeezed(event.text);
const squeezedPolicy = ({ run }: Conversation): string => squeezed(run.policy ?? "");

/** Whether the value is one that was given, but for its punctuation or a prefix of letters. */
function isRespelt(value: string, conversation: Conversation, call: Call): boolean {
  const core = squeezed(value).replace(/^[a-z](?=\d{5})/, "");
  const gave = (message: Message): boolean => message.derived(squeezedMessage).includes(core);
  if (core === "") return false;
  return (
    conversation.derived(squeezedPolicy).includes(core) ||
    lastBefore(conversation.userMessages, call, gave) !== undefined
  );
}
