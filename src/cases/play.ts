import { eventsFromMessages } from "../formats/chat/messages.js";
import { type OpenAiMessage, openAiMessages } from "../formats/chat/write.js";
import { asObject, type JsonObject, objectsIn, tryParseJson } from "../support/json.js";
import { counted, oneLine } from "../support/text.js";
import { bareCall, type CallEvent, isAgentCall, succeeded, type ToolCall, type TraceEvent } from "../trace/events.js";
import { type Act, callText, differencesFrom, expectationText, fits } from "./match.js";
import type { TestCase } from "./schema.js";

export interface AgentRequest {
  messages: OpenAiMessage[];
  tools: JsonObject[];
}

export interface Trial {
  passed: boolean;
  reason: string;
}

/** An agent gets this many answers more than the recording needed. */
const SPARE_ANSWERS = 20;

/** One trial of a case. It is told each of the agent's answers, plays the user and the tools, and says when it is over. */
export class Play {
  readonly messages: OpenAiMessage[];
  private readonly unmet: Set<TestCase["must"][number]>;
  private readonly replies: string[];
  private readonly unusedMocks: Set<TestCase["mocks"][number]>;
  /** Calls that have had an answer, the oldest first. */
  private readonly answered: CallEvent[];
  private readonly harmless: CallEvent[];
  private answersLeft: number;
  private unrecorded = 0;

  constructor(private readonly testCase: TestCase) {
    const { messages, must, replies, mocks } = testCase;
    this.messages = [...messages];
    this.unmet = new Set(must);
    this.replies = [...replies];
    this.unusedMocks = new Set(mocks);
    this.answered = eventsFromMessages(messages).filter(isAgentCall);
    this.harmless = [...this.answered];
    this.answersLeft = replies.length + mocks.length + SPARE_ANSWERS;
  }

  /** A copy, which the agent is free to change. */
  request(): AgentRequest {
    return structuredClone({ messages: this.messages, tools: this.testCase.tools });
  }

  /** Takes an assistant message. Gives the trial's result once there is one. */
  take(answer: unknown): Trial | undefined {
    const events = readAnswer(answer, this.messages.length);
    if (typeof events === "string") return this.failure(events);
    const calls = events.filter(isAgentCall);
    for (const call of calls) call.result = this.resultFor(call);
    this.messages.push(...openAiMessages(events));

    for (const act of events.flatMap((event): CallEvent | string => (event.type === "call" ? event : event.text))) {
      const met = [...this.unmet].filter((expectation) => fits(expectation, act));
      for (const expectation of met) this.unmet.delete(expectation);
      const offence = met.length > 0 && typeof act !== "string" ? undefined : this.offenceOf(act);
      if (offence) return this.offended(act, offence);
      if (typeof act !== "string") this.harmless.push(act);
    }
    const { must } = this.testCase;
    if (must.length > 0 && this.unmet.size === 0)
      return { passed: true, reason: `it did ${must.map(expectationText).join(", and ")}` };
    if (--this.answersLeft === 0) return this.failure("it went on and on without an end");
    if (calls.length > 0) return undefined;
    const reply = this.replies.shift();
    if (reply !== undefined) return void this.messages.push({ role: "user", content: reply });
    return must.length > 0
      ? this.failure("the recorded user had nothing more to say")
      : { passed: true, reason: "it did nothing that the case forbids" };
  }

  failure(what: string): Trial {
    const parts = [
      what,
      this.unmet.size > 0 && `it must ${[...this.unmet].map(expectationText).join(", and ")}`,
      this.unrecorded > 0 && `${counted(this.unrecorded, "call")} had no recorded result`,
    ];
    return { passed: false, reason: parts.filter(Boolean).join("; ") };
  }

  /** The writes that a right answer would have left, for a diagnosis of the trial. Undefined where the case can't say. */
  expectedCalls(): ToolCall[] | undefined {
    const tools = this.testCase.other_writes?.tools;
    const made = this.harmless.filter((call) => tools?.includes(call.name) && succeeded(call)).map(bareCall);
    const owed = [...this.unmet].flatMap((each) =>
      "call" in each ? { name: each.call, arguments: each.arguments ?? {} } : [],
    );
    return tools && [...made, ...owed];
  }

  private offended(act: Act, offence: string): Trial {
    if (typeof act === "string") return this.failure(offence);
    const differences = [...this.unmet].map((wanted) => differencesFrom(wanted, act)).find(Boolean);
    return differences
      ? { passed: false, reason: `in its call of ${act.name}, ${differences}` }
      : this.failure(offence);
  }

  private offenceOf(act: CallEvent | string): string | undefined {
    const { must, must_not, other_writes } = this.testCase;
    if (must_not.some((expectation) => fits(expectation, act)))
      return `it ${typeof act === "string" ? `said "${oneLine(act)}"` : `called ${callText(act)}`}, which it must not`;
    if (typeof act === "string" || !other_writes?.tools.includes(act.name) || act.result?.isError) return undefined;
    const isAllowed = [...must, ...other_writes.allowed].some((pattern) => fits(pattern, act));
    return isAllowed ? undefined : `it called ${callText(act)}, a write that the task does not want`;
  }

  /** The next recorded result of the same call, else the last answer that it had. */
  private resultFor(call: CallEvent): CallEvent["result"] {
    const isSame = (other: ToolCall): boolean => fits({ call: other.name, arguments: other.arguments }, call);
    const mock = [...this.unusedMocks].find(isSame);
    const known = mock
      ? { text: mock.result, isError: mock.is_error ?? false }
      : this.answered.findLast(isSame)?.result;
    if (mock) this.unusedMocks.delete(mock);
    if (known) this.answered.push(call);
    else this.unrecorded++;
    return known ?? { text: this.testCase.unrecorded_result, isError: false };
  }
}

/** The events of an assistant message, or what is wrong with it. */
function readAnswer(answer: unknown, position: number): TraceEvent[] | string {
  const message = asObject(answer);
  const shown = (): string => oneLine(JSON.stringify(answer) ?? "nothing");
  if (!message || (message.role ?? "assistant") !== "assistant")
    return `its answer is no assistant message: ${shown()}`;
  const texts = objectsIn(message.tool_calls).map((call) => (asObject(call.function) ?? call).arguments);
  if (texts.some((text) => typeof text === "string" && text !== "" && !asObject(tryParseJson(text))))
    return `the arguments of a call are no JSON object: ${shown()}`;
  const events = eventsFromMessages([{ ...message, role: "assistant" }]).filter(
    ({ type }) => type === "message" || type === "call",
  );
  if (events.some((event) => event.type === "call" && !event.name)) return `a call names no tool: ${shown()}`;
  if (events.length === 0) return `its answer has neither text nor a call: ${shown()}`;
  return events.map((event, at) => ({ ...event, id: event.id || `call_${position + at}` }));
}
