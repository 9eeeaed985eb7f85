import type { JsonObject } from "../../support/json.js";
import type { CallEvent, TraceEvent } from "../../trace/events.js";
import type { ArgumentSpec, ToolSpec } from "../../trace/tools.js";

/** A message in OpenAI's shape. */
export type OpenAiMessage = {
  role: "system" | "user" | "assistant" | "tool";
  content: string | null;
  tool_calls?: { id: string; type: "function"; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
};

/** The messages and calls among the events. A message's calls stand together, and their results follow it. */
export function openAiMessages(events: readonly TraceEvent[]): OpenAiMessage[] {
  const messages: OpenAiMessage[] = [];
  let open: { message: OpenAiMessage; index: number | undefined } | undefined;
  for (const [position, event] of events.entries()) {
    if (event.type === "message") {
      const message = { role: event.role, content: event.text };
      messages.push(message);
      open = event.role === "assistant" ? { message, index: event.messageIndex } : undefined;
    } else if (event.type === "call") {
      if (!open || open.index === undefined || open.index !== event.messageIndex) {
        open = { message: { role: "assistant", content: null }, index: event.messageIndex };
        messages.push(open.message);
      }
      const id = event.id || `call_${position}`;
      open.message.tool_calls = [...(open.message.tool_calls ?? []), requestOf(event, id)];
      // Providers refuse a call that has no result.
      messages.push({ role: "tool", tool_call_id: id, content: event.result?.text ?? "" });
    }
  }
  return messages;
}

function requestOf(call: CallEvent, id: string): NonNullable<OpenAiMessage["tool_calls"]>[number] {
  return { id, type: "function", function: { name: call.name, arguments: JSON.stringify(call.arguments) } };
}

/** A tool's definition in OpenAI's shape. */
export function openAiTool({ name, description, arguments: specs }: ToolSpec): JsonObject {
  return { type: "function", function: { name, ...(description && { description }), parameters: objectSchema(specs) } };
}

function objectSchema(specs: readonly ArgumentSpec[]): JsonObject {
  return {
    type: "object",
    properties: Object.fromEntries(specs.map((spec) => [spec.name, valueSchema(spec)])),
    required: specs.filter(({ required }) => required).map(({ name }) => name),
  };
}

function valueSchema({ type, item_type = "string", fields, enum: values, description }: ArgumentSpec): JsonObject {
  const one = fields
    ? objectSchema(fields)
    : { type: type === "array" ? item_type : type, ...(values && { enum: values }) };
  return { ...(type === "array" ? { type, items: one } : one), ...(description && { description }) };
}
