import { type Call, type Conversation, firstAfter, placeOf } from "../../conversation/conversation.js";
import { quoteOf } from "../../rules/tool-use/phrases.js";
import { maxBy } from "../../support/collections.js";
import { asObject, asString } from "../../support/json.js";
import type { ToolCall } from "../../trace/events.js";
import type { Norms } from "../batch/evidence.js";
import { ofWrite } from "./made-write.js";
import { missingWrite } from "./missing-write.js";
import type { Suspect } from "./suspect.js";

const MOST_WRITES = 20;
const QUESTION = /\b(?:how (?:many|much)|total|what(?:'s| is| was| are)|tell me)\b/;

export function suspectsIn(conversation: Conversation, norms: Norms | undefined): Suspect[] {
  // One run may not show that a tool writes, where the others do.
  const writes = ({ effect, name }: Call): boolean =>
    effect === "write" || !!norms?.tools.some((tool) => tool.name === name);
  const made = conversation.agentCalls.filter((call) => call.accepted && writes(call)).slice(-MOST_WRITES);
  const undone = knownWrites(conversation, norms).map((tool) => missingWrite(conversation, tool, made, norms));
  const rival = maxBy(
    undone.filter(({ signs }) => !signs.called),
    ({ signs }) => Number(signs.like_runs_call ?? 0) + Number(signs.asked) / 4,
  );
  const question = conversation.userMessages.findLast((said) => said.says(QUESTION));
  return [
    ...made.flatMap((write) => ofWrite(conversation, write, made, norms, rival)),
    ...undone,
    {
      cause: "missing information",
      moment: question && firstAfter(conversation.agentMessages, question),
      signs: { question: question !== undefined, count: question?.says(/how many/), no_write: made.length === 0 },
      account: question
        ? [`The agent may not have answered the user's ${placeOf(question)}: "${quoteOf(question, QUESTION)}"`]
        : [],
    },
  ];
}

/** The tools that write: those of the batch, of the run's schemas, and of its own calls. */
function knownWrites(conversation: Conversation, norms: Norms | undefined): ToolCall[] {
  const declared = (conversation.run.toolSchemas ?? []).flatMap((schema): ToolCall[] => {
    const { name, parameters } = asObject(schema.function) ?? {};
    const fields = Object.entries(asObject(asObject(parameters)?.properties) ?? {});
    const values = Object.fromEntries(fields.map(([key, field]) => [key, asObject(field)?.type === "array" ? [] : ""]));
    return conversation.effectOf(asString(name) ?? "") === "write" ? [{ name: String(name), arguments: values }] : [];
  });
  const all = [...declared, ...(norms?.tools ?? []), ...conversation.writes];
  return [...new Map(all.map(({ name, arguments: values }) => [name, { name, arguments: values }])).values()];
}
