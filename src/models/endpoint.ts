import { retryAfterMs } from "../support/backoff.js";
import { errorCode, messageOf, TraceAgentError } from "../support/errors.js";
import { asNumber, asObject, asString, type Json, type JsonObject, objectsIn, tryParseJson } from "../support/json.js";
import { oneLine } from "../support/text.js";
import type { Completion, NoAnswer } from "./types.js";

export interface FailedAttempt extends NoAnswer {
  httpStatus?: number;
  retryAfterMs?: number;
  /** A wrong key, model or address, or an empty account: every other request would be refused alike. */
  isFinal?: boolean;
}

/** One attempt at a chat completion. It holds the key in its closure, and removes it from all that it returns. */
export interface Endpoint {
  url: string;
  post(body: JsonObject): Promise<Completion | FailedAttempt>;
}

const URL_REMEDY = "Give --base-url or set OPENAI_BASE_URL, such as http://localhost:11434/v1.";
const HEADER_SAFE = /^[\x21-\x7e]*$/;
/** Local servers take placeholders such as `EMPTY` or `ollama`, which are words that an answer may need. */
const SHORTEST_SECRET = 8;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const PASSING_FAULTS = new Set([408, 409, 429]);
const FINAL_FAULTS = new Set([401, 402, 404]);

export function openEndpoint(baseUrl: string | undefined, timeoutSeconds: number): Endpoint {
  const url = completionsUrl(baseUrl || process.env.OPENAI_BASE_URL);
  const key = process.env.OPENAI_API_KEY?.trim() ?? "";
  if (!HEADER_SAFE.test(key)) {
    throw new TraceAgentError("OPENAI_API_KEY holds a character that no key has", { remedy: "Set it again." });
  }
  const hideKey = (text: string): string => (key.length < SHORTEST_SECRET ? text : text.replaceAll(key, "[key]"));

  async function post(body: JsonObject): Promise<Completion | FailedAttempt> {
    const signal = AbortSignal.timeout(Math.min(Math.ceil(timeoutSeconds * 1000), LONGEST_TIMER_MS));
    const started = performance.now();
    try {
      const response = await fetch(url, {
        method: "POST",
        headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
        body: JSON.stringify(body),
        // A redirect would carry the prompt to a host that the user did not name.
        redirect: "manual",
        signal,
      });
      const text = hideKey(await response.text());
      return response.ok ? readCompletion(text, Math.round(performance.now() - started)) : httpFailure(response, text);
    } catch (error) {
      if (signal.aborted) return { status: "no-answer", cause: "timeout", problem: `no answer in ${timeoutSeconds} s` };
      const cause = error instanceof Error ? (error.cause ?? error) : error;
      const problem = `the connection to ${url.host} failed: ${errorCode(cause) ?? hideKey(messageOf(cause))}`;
      return { status: "no-answer", cause: "network", problem };
    }
  }
  return { url: url.href, post };
}

function completionsUrl(baseUrl: string | undefined): URL {
  if (!baseUrl) throw new TraceAgentError("the model has no address", { remedy: URL_REMEDY });
  const url = URL.canParse(baseUrl) ? new URL(baseUrl) : undefined;
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw new TraceAgentError("the model's address is not an http or https URL", { remedy: URL_REMEDY });
  }
  if (url.username || url.password) {
    throw new TraceAgentError("the model's address holds a password", { remedy: "Put the key in OPENAI_API_KEY." });
  }
  url.pathname = `${url.pathname.replace(/(?:\/chat\/completions)?\/?$/, "")}/chat/completions`;
  return url;
}

function readCompletion(body: string, latencyMs: number): Completion | FailedAttempt {
  const document = asObject(tryParseJson(body));
  const choice = objectsIn(document?.choices)[0];
  const message = asObject(choice?.message);
  if (!message) {
    return { status: "no-answer", cause: "server", problem: `the reply is no chat completion: ${errorText(body)}` };
  }
  const usage = asObject(document?.usage);
  return {
    text: contentText(message.content),
    ...(objectsIn(message.tool_calls).length > 0 && { toolCalls: objectsIn(message.tool_calls) }),
    truncated: choice?.finish_reason === "length" || choice?.finish_reason === "content_filter",
    usage: { inputTokens: asNumber(usage?.prompt_tokens) ?? 0, outputTokens: asNumber(usage?.completion_tokens) ?? 0 },
    latencyMs,
  };
}

function contentText(content: Json | undefined): string {
  const parts = objectsIn(content).map((part) => asString(part.text) ?? "");
  return asString(content) ?? parts.join("");
}

function httpFailure({ status, headers }: Response, body: string): FailedAttempt {
  // OpenAI reports an empty account as a 429, which no wait will mend.
  const isFinal = FINAL_FAULTS.has(status) || body.includes("insufficient_quota");
  // Some releases of llama.cpp report a prompt that is too long as a 500.
  const mayPass = (status >= 500 || PASSING_FAULTS.has(status)) && !isFinal && !body.includes("exceed_context_size");
  return {
    status: "no-answer",
    cause: mayPass ? "server" : "rejected",
    problem: `HTTP ${status}: ${errorText(body)}`,
    httpStatus: status,
    isFinal,
    retryAfterMs: asNumber(headers.get("retry-after-ms")) ?? retryAfterMs(headers.get("retry-after")),
  };
}

/** Servers put the message in `error.message`, `error` or `message`. */
function errorText(body: string): string {
  const document = asObject(tryParseJson(body));
  const message = asObject(document?.error)?.message ?? document?.error ?? document?.message;
  return oneLine(asString(message) ?? body, 300) || "(empty)";
}
