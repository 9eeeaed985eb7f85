import type { JsonObject } from "../support/json.js";
import { atif } from "./atif/atif.js";
import { chatLog } from "./chat/chat-log.js";
import { claudeSession, claudeStream } from "./claude/claude-code.js";
import { codexExec } from "./codex/exec.js";
import { codexRollout } from "./codex/rollout.js";
import { copilotSession } from "./copilot/copilot.js";
import type { TraceFormat } from "./format.js";
import { geminiSession } from "./gemini/session.js";
import { geminiStream } from "./gemini/stream.js";
import { harborTrial, terminalBenchTrial } from "./grades/trial-results.js";
import { miniSweAgent } from "./mini-swe-agent/mini-swe-agent.js";
import { openCode } from "./opencode/opencode.js";
import { openHands } from "./openhands/openhands.js";
import { otel } from "./otel/otel.js";
import { agentsSdk } from "./platforms/agents-sdk.js";
import { langfuse } from "./platforms/langfuse.js";
import { langSmith } from "./platforms/langsmith.js";
import { sweAgent } from "./swe-agent/swe-agent.js";
import { tauBench } from "./tau/tau-bench.js";
import { tau2 } from "./tau/tau2.js";

/** Tried in order, so a format goes before any looser one that would also accept its files. */
const formats: TraceFormat[] = [
  tau2,
  tauBench,
  atif,
  codexExec,
  codexRollout,
  claudeStream,
  claudeSession,
  geminiSession,
  geminiStream,
  openCode,
  copilotSession,
  miniSweAgent,
  sweAgent,
  openHands,
  langfuse,
  langSmith,
  agentsSdk,
  otel,
  harborTrial,
  terminalBenchTrial,
  chatLog,
];

/** Adds a trace format, which is tried before the built-in ones. Returns a function that removes it. */
export function registerFormat(format: TraceFormat): () => void {
  formats.unshift(format);
  return () => {
    const at = formats.indexOf(format);
    if (at >= 0) formats.splice(at, 1);
  };
}

const BUILT_IN = formats.length;

export function hasRegisteredFormats(): boolean {
  return formats.length > BUILT_IN;
}

export function formatOf(head: readonly JsonObject[], own: readonly TraceFormat[] = []): TraceFormat | undefined {
  return head.length === 0 ? undefined : [...own, ...formats].find((format) => format.recognises(head));
}

export function formatNames(): string[] {
  return formats.map((format) => format.name);
}
