import { readdirSync } from "node:fs";
import { join } from "node:path";
import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage, HumanMessage } from "@langchain/core/messages";
import { tool as langChainTool } from "@langchain/core/tools";
import { RunCollectorCallbackHandler } from "@langchain/core/tracers/run_collector";
import { END, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { Agent, OpenAIProvider, Runner, setTraceProcessors, setTracingDisabled, tool } from "@openai/agents";
import { expect, test } from "vitest";
import { z } from "zod";
import { readTraces } from "../../src/index.js";
import { scratch } from "../support/cli.js";
import { dataPath, describeWithData } from "../support/data.js";
import { modelServer } from "../support/model-server.js";

const schema = z.object({ id: z.string() });
const TICKET = '{"id":"T1","status":"open"}';
const TALK = ["user: Is T1 open?", `get_ticket {"id":"T1"} gave ${TICKET}`, "assistant: It is open."];

const read = (records) =>
  readTraces(join(scratch({ "log.jsonl": records.map((record) => JSON.stringify(record)).join("\n") }), "log.jsonl"));
const talkOf = ({ events }) =>
  events.flatMap((event) => {
    if (event.type === "call") return `${event.name} ${JSON.stringify(event.arguments)} gave ${event.result?.text}`;
    return event.type === "message" && event.role !== "system" ? `${event.role}: ${event.text}` : [];
  });

test("the runs that LangGraph's tracer makes for LangSmith, with each call once", async () => {
  const usage_metadata = { input_tokens: 10, output_tokens: 2, total_tokens: 12 };
  const replies = [
    new AIMessage({ content: "", tool_calls: [{ name: "get_ticket", id: "c1", args: { id: "T1" } }], usage_metadata }),
    new AIMessage({ content: "It is open.", usage_metadata }),
  ];
  class Scripted extends BaseChatModel {
    _llmType() {
      return "scripted";
    }
    async _generate() {
      return { generations: [{ text: "", message: replies.shift() }] };
    }
  }
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("model", async ({ messages }, config) => ({ messages: [await new Scripted({}).invoke(messages, config)] }))
    .addNode("tools", new ToolNode([langChainTool(async () => TICKET, { name: "get_ticket", schema })]))
    .addEdge(START, "model")
    .addConditionalEdges("model", toolsCondition, ["tools", END])
    .addEdge("tools", "model")
    .compile();
  const collector = new RunCollectorCallbackHandler();
  await graph.invoke(
    { messages: [new HumanMessage("Is T1 open?")] },
    { callbacks: [collector], metadata: { thread_id: "th" } },
  );
  const [trace, ...others] = read(collector.tracedRuns);
  expect([trace, talkOf(trace), others]).toMatchObject([
    { format: "langsmith", id: "th", warnings: [], usage: { inputTokens: 20, outputTokens: 4 } },
    TALK,
    [],
  ]);
});

test("what a trace processor of the OpenAI Agents SDK exports, with each call once", async () => {
  const tool_calls = [{ id: "c1", type: "function", function: { name: "get_ticket", arguments: '{"id":"T1"}' } }];
  const choices = [{ index: 0, message: { role: "assistant", tool_calls }, finish_reason: "tool_calls" }];
  const server = await modelServer([{ raw: JSON.stringify({ choices }) }, "It is open."]);
  const items = [];
  const keep = async (item) => void items.push(item.toJSON());
  const ignore = async () => {};
  setTraceProcessors([
    {
      onTraceStart: keep,
      onSpanEnd: keep,
      onTraceEnd: ignore,
      onSpanStart: ignore,
      shutdown: ignore,
      forceFlush: ignore,
    },
  ]);
  setTracingDisabled(false);
  const modelProvider = new OpenAIProvider({ apiKey: "scripted", baseURL: server.baseUrl, useResponses: false });
  const tools = [
    tool({ name: "get_ticket", description: "Reads one.", parameters: schema, execute: async () => TICKET }),
  ];
  const runner = new Runner({ modelProvider, groupId: "th", tracingDisabled: false });
  await runner.run(new Agent({ name: "desk", model: "scripted", tools }), "Is T1 open?");
  const [trace, ...others] = read(items);
  expect([trace, talkOf(trace), others]).toMatchObject([{ format: "agents-sdk", id: "th", warnings: [] }, TALK, []]);
});

test.each([
  ["user_feedback", 0, false],
  ["thumbs", 1, true],
  ["thumbs_down", 1, false],
  ["thumbsDown", 0, undefined],
  ["not_helpful", 1, false],
  ["password_leak", 1, undefined],
  ["toxicity", 1, undefined],
])("a Langfuse session is one run, and the score %s of %i makes its grade %s", (name, value, passed) => {
  const turn = (traceId, second, input, output) => [
    { id: traceId, timestamp: `2026-01-01T00:00:0${second}Z`, sessionId: "s", tags: [] },
    { id: `g${traceId}`, traceId, type: "GENERATION", startTime: `2026-01-01T00:00:0${second}Z`, input, output },
  ];
  const [hello, hi, bye, ciao] = ["Hello", "Hi", "Bye", "Ciao"].map((content, at) => ({
    role: at % 2 ? "assistant" : "user",
    content,
  }));
  const data = [
    ...turn("a", 1, [hello], hi),
    ...turn("b", 2, [hello, hi, bye], ciao),
    { traceId: "b", name, value, source: "API" },
  ];
  expect(read([{ data }]).map((trace) => [talkOf(trace), trace.grade?.passed])).toEqual([
    [["user: Hello", "assistant: Hi", "user: Bye", "assistant: Ciao"], passed],
  ]);
});

describeWithData("Langfuse's own samples", () => {
  test("each is one run that holds messages, with no call twice", () => {
    for (const name of readdirSync(dataPath("langfuse")).filter((file) => /\.json/.test(file))) {
      const traces = readTraces(dataPath("langfuse", name));
      const ids = traces[0].events.flatMap(({ type, id }) => (type === "call" && id ? id : []));
      expect([name, traces.length, talkOf(traces[0]).length > 0, ids]).toEqual([name, 1, true, [...new Set(ids)]]);
    }
  });
});

test.each([
  { id: "g", traceId: "t", type: "GENERATION", startTime: "2026-01-01T00:00:00Z" },
  { id: "r", run_type: "llm", inputs: {} },
  { id: "s", object: "trace.span", trace_id: "t", span_data: {} },
])("a damaged download is an error that gives the line (%#)", (record) => {
  const text = JSON.stringify({ data: [record], runs: [record] }, null, 2).replace(/\]\n}$/, "],\n}");
  expect(() => readTraces(join(scratch({ "a.json": text }), "a.json"))).toThrow(/line \d+: not valid JSON/);
});
