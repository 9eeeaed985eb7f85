import { TraceAgentError } from "../../support/errors.js";
import { asId, asNumber, asObject, asString, type JsonObject, objectsIn } from "../../support/json.js";
import type { ToolCall } from "../../trace/events.js";
import type { Trace, Usage } from "../../trace/trace.js";
import { contentText } from "../common/content.js";
import { expectedCallsOf, goldOfCalls } from "../common/expected-calls.js";
import { idFromPath, TraceBuilder } from "../common/trace-builder.js";
import { addUsage, usageOf } from "../common/usage.js";
import type { Source, TraceFormat } from "../format.js";
import { cutOffDocument } from "../input/json-errors.js";
import { isFullReward, recordedReward } from "../tau/grade.js";
import { addConversation, toolSchemasOf } from "./conversation.js";
import { fromLangChain } from "./langchain.js";

const NAME = "chat";
/** Marks the messages that `guard mcp` wrote. */
export const RECORDED_BY_PROXY = "trace-agent guard mcp";

interface Conversation {
  record: JsonObject;
  messages: JsonObject[];
  usage: Usage | undefined;
  /** Whether the record is one request with its response, which the next request may repeat. */
  isExchange: boolean;
}

function isMessage(record: JsonObject): boolean {
  const message = fromLangChain(record) ?? record;
  return typeof message.role === "string" && ("content" in message || "parts" in message || "tool_calls" in message);
}

/** What holds the messages: a request, or the state in a snapshot or a checkpoint of LangGraph. */
function requestOf(record: JsonObject): JsonObject {
  return asObject(record.request ?? record.body ?? record.values ?? record.channel_values) ?? record;
}

function messagesOf(record: JsonObject): JsonObject[] {
  const request = requestOf(record);
  return objectsIn(request.messages ?? request.input ?? request.contents ?? request.conversation ?? request.history);
}

/** Chat messages as the providers' APIs and agent frameworks hold them: a bare list, or one conversation a record. */
export const chatLog: TraceFormat = {
  name: NAME,
  recognises: ([first = {}]) => isMessage(first) || messagesOf(first).some(isMessage),
  read: (source) => (isMessage(source.head[0] ?? {}) ? [readBareList(source)] : readConversations(source)),
};

/** What is known of a conversation besides its messages. */
export interface MessagesDetails {
  id?: string;
  taskId?: string;
  trial?: number;
  model?: string;
  /** The system prompt, where it is not among the messages. */
  system?: string;
  /** The tools' definitions, as sent to the provider. */
  tools?: readonly unknown[];
  /** A grader's verdict. */
  passed?: boolean;
  /** The calls that the run should have made. They serve as gold. */
  expectedCalls?: readonly ToolCall[];
}

/** A trace from the messages of OpenAI, Anthropic, Gemini or the AI SDK, as a file that holds them would give. */
export function traceFromMessages(messages: readonly unknown[], details: MessagesDetails = {}): Trace {
  const { id = "messages", taskId, passed, expectedCalls, ...others } = details;
  const reward = passed === undefined ? undefined : Number(passed);
  // Through JSON, as objects in memory can hold dates and undefined, and their owner may change them later.
  const record: JsonObject = JSON.parse(JSON.stringify({ ...others, id, task_id: taskId, reward, messages }));
  if (messagesOf(record).length === 0) {
    throw new TraceAgentError("there are no messages", {
      remedy: "Pass a list of objects, each with a role and its content.",
    });
  }
  const trace = traceOf(conversationOf(record));
  if (expectedCalls) trace.run.gold = goldOfCalls(expectedCalls);
  return trace.finish(NAME, { path: id, cutOff: false });
}

function readBareList(source: Source): Trace {
  const messages = Array.from(source.records(), ({ value }) => value);
  const usage = messages.reduce<Usage | undefined>((sum, { usage }) => addUsage(sum, usageOf(usage)), undefined);
  return traceOf({ record: {}, messages, usage, isExchange: false }).finish(NAME, source);
}

function* readConversations(source: Source): Generator<Trace> {
  let count = 0;
  let fault: unknown;
  function* finish(conversation: Conversation): Generator<Trace> {
    const trace = traceOf(conversation);
    count += 1;
    try {
      const where = { path: source.path, place: `conversation ${count}, expected_calls` };
      const expected = expectedCallsOf(conversation.record.expected_calls, where);
      if (expected) trace.run.gold = goldOfCalls(expected);
    } catch (error) {
      // It is thrown at the end, so that the other conversations are not lost.
      fault ??= error;
      return;
    }
    trace.run.id ??= source.head.length > 1 ? `${idFromPath(source.path)}-${count}` : undefined;
    yield trace.finish(NAME, { path: source.path, cutOff: false });
  }
  let held: Conversation | undefined;
  let lastLine = 1;
  for (const { value, line } of source.records()) {
    const next = conversationOf(value);
    if (held && continues(next, held)) next.usage = addUsage(held.usage, next.usage);
    else if (held) yield* finish(held);
    [held, lastLine] = [next, line];
  }
  if (held) yield* finish(held);
  if (fault) throw fault;
  if (source.cutOff) throw source.damage ?? cutOffDocument(source.path, lastLine);
}

function conversationOf(record: JsonObject): Conversation {
  const response = asObject(record.response) ?? record;
  const isReply = response !== record && (isMessage(response) || Array.isArray(response.output));
  const reply = asObject(objectsIn(response.choices)[0]?.message) ?? (isReply ? response : undefined);
  const messages = [...messagesOf(record), ...(reply ? [reply] : [])];
  return { record, messages, usage: usageOf(response.usage ?? record.usage), isExchange: reply !== undefined };
}

/** A log of requests repeats a conversation, a little longer each time. It counts once. */
function continues(next: Conversation, held: Conversation): boolean {
  const sent = held.messages.slice(0, -1);
  if (!held.isExchange || next.messages.length <= held.messages.length) return false;
  return JSON.stringify(sent) === JSON.stringify(next.messages.slice(0, sent.length));
}

function traceOf({ record, messages, usage }: Conversation): TraceBuilder {
  const trace = new TraceBuilder();
  const request = requestOf(record);
  const policy = trace.message("system", contentText(request.system ?? request.instructions))?.text;
  const reward = recordedReward(record.reward, trace.warnings);
  Object.assign(trace.run, {
    id: asId(
      record.conversation_id ??
        record.session_id ??
        record.thread_id ??
        asObject(asObject(record.config)?.configurable)?.thread_id ??
        record.id,
    ),
    taskId: asId(record.task_id ?? record.instance_id),
    trial: asNumber(record.trial),
    domain: asString(record.domain),
    model: asString(request.model),
    toolSchemas: toolSchemasOf(request.tools ?? request.functions),
    grade: reward === undefined ? undefined : { passed: isFullReward(reward), reward, grader: "recorded", checks: [] },
    hidesUser: messages[0]?.recorded_by === RECORDED_BY_PROXY || undefined,
    policy,
    usage,
  });
  if (messages.length === 0) trace.unknown(asString(record.type) ?? "record without messages", record);
  addConversation(trace, messages);
  return trace;
}
