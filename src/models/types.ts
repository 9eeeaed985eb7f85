import type { JsonObject } from "../support/json.js";

/** Where a command writes what it spent. Costs and timings vary, so they stay out of other artifacts. */
export const USAGE_FILE = "model_usage.json";

/** Which model to ask, and how much may be spent on it. The key is not a setting: it comes from `OPENAI_API_KEY`. */
export interface ModelSettings {
  model: string;
  /** What precedes `/chat/completions`. By default `OPENAI_BASE_URL`. */
  baseUrl?: string;
  /** Where answers are kept, or `false` to keep none. By default `trace-agent/models` in the user's cache folder. */
  cacheDir?: string | false;
  /** For each attempt. By default 120. */
  timeoutSeconds?: number;
  /** Further attempts after a timeout, a lost connection, a rate limit or a server error. By default 3. */
  retries?: number;
  /** The most requests that the client sends, retries included. Cached answers are free. */
  maxCalls?: number;
  /** The most requests in flight. By default 4. */
  concurrency?: number;
  /** US dollars per million tokens. Without them, cost is null. */
  prices?: ModelPrices;
}

export interface ModelPrices {
  input: number;
  output: number;
}

export interface ChatMessage {
  role: "system" | "user" | "assistant";
  content: string;
}

export interface ModelRequest {
  messages: ChatMessage[];
  /** By default 0. */
  temperature?: number;
  maxOutputTokens?: number;
  /** Tells apart requests that are otherwise equal, for sampling: each seed has its own cache entry. */
  seed?: number;
  /** A JSON Schema for the answer. Not every server enforces it, so the prompt should describe the shape too. */
  schema?: JsonObject;
  /** Ask again when the cached answer is unusable. A measurement leaves this off, or repeats would raise its score. */
  replaceUnusable?: boolean;
}

export interface TokenUsage {
  inputTokens: number;
  outputTokens: number;
}

/** What the server said. Usage and latency are those of the original call, also when it comes from the cache. */
export interface Completion {
  text: string;
  /** The calls that it asked for, where the request offered tools. */
  toolCalls?: JsonObject[];
  /** The answer was cut off by a token limit or a filter. */
  truncated: boolean;
  usage: TokenUsage;
  latencyMs: number;
}

export interface NoAnswer {
  status: "no-answer";
  /** `rejected`: the server refused the request, and would again. `server`: a rate limit or a fault on its side. */
  cause: "timeout" | "network" | "server" | "rejected" | "budget";
  problem: string;
}

export interface Reply extends Completion {
  cached: boolean;
  costUsd: number | null;
}

/** A call never throws for the model's or the server's faults: each is an outcome, to be counted. */
export type ModelOutcome<Value> =
  (Reply & { status: "answered"; value: Value }) | (Reply & { status: "unusable"; problem: string }) | NoAnswer;

/** What a client has done so far. Tokens, cost and latency count only what it really sent. */
export interface ModelTotals extends TokenUsage {
  answered: number;
  unusable: number;
  unanswered: number;
  cacheHits: number;
  /** Why the first call without an answer had none. */
  firstFailure: string | null;
  /** Answers for which the server counted far fewer tokens than were sent, as when it cuts a prompt to fit. */
  promptsCut: number;
  /** HTTP requests, retries included. */
  requestsSent: number;
  costUsd: number | null;
  latencyMs: number;
}

/** What some requests would cost, at four characters a token. */
export interface ModelEstimate extends TokenUsage {
  /** Distinct requests that are not in the cache. */
  calls: number;
  /** The others, which are free. */
  cached: number;
  costUsd: number | null;
}
