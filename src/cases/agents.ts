import { openEndpoint } from "../models/endpoint.js";
import { Sender } from "../models/sender.js";
import type { ModelSettings } from "../models/types.js";
import { asObject, tryParseJson } from "../support/json.js";
import { type LineProcess, startLineProcess } from "../support/line-process.js";
import { oneLine } from "../support/text.js";
import { AgentSetupError, type CaseAgent } from "./run.js";

/** What a shell exits with when it can't run a command, or can't find it. */
const NOT_STARTED = [126, 127];

interface Started {
  process: LineProcess;
  /** Takes the next line. Undefined between requests. */
  onLine?: (line: string) => void;
  /** It has ended, or a line of it may no longer answer the last request. */
  isSpent: boolean;
}

/** An agent behind a shell command, a request and an answer a line. It is started anew only after a fault. */
export function commandAgent(command: string): { agent: CaseAgent; stop(): Promise<void> } {
  let current: Started | undefined;
  let hasAnswered = false;
  const start = (): Started => {
    const [shell, flag] = process.platform === "win32" ? ["cmd.exe", "/c"] : ["/bin/sh", "-c"];
    const started: Started = {
      isSpent: false,
      process: startLineProcess(shell, [flag, command], (line) => {
        if (line.trim() === "") return;
        if (started.onLine) started.onLine(line);
        else started.isSpent = true;
      }),
    };
    return started;
  };
  const stop = async (): Promise<void> => current?.process.stop();

  const agent: CaseAgent = async (request, { signal }) => {
    if (current?.isSpent) await stop();
    signal.throwIfAborted();
    const started = current && !current.isSpent ? current : start();
    current = started;
    started.isSpent = true;
    const line = await new Promise<string>((resolve, reject) => {
      started.onLine = (line) => {
        started.onLine = undefined;
        started.isSpent = signal.aborted || !asObject(tryParseJson(line));
        resolve(line);
      };
      void started.process.exited.then((code) => {
        started.isSpent = true;
        reject(code !== null && NOT_STARTED.includes(code) && !hasAnswered ? notStarted(command) : ended(code));
      });
      started.process.send(JSON.stringify(request));
    });
    hasAnswered = true;
    const answer = tryParseJson(line);
    if (answer === undefined) throw new Error(`it printed a line that is not JSON: ${oneLine(line)}`);
    return answer;
  };
  return { agent, stop };
}

function ended(code: number | null): Error {
  return new Error(code === null ? "a signal ended it" : `it ended with exit code ${code}`);
}

function notStarted(command: string): AgentSetupError {
  return new AgentSetupError(`the shell could not run ${oneLine(command)}`, { remedy: "Check --agent-command." });
}

/**
 * A model as the agent. `prompt` takes the place of the recorded system message.
 * Nothing is cached and the temperature is the server's, as trials must be free to differ.
 */
export function modelAgent(settings: ModelSettings & { prompt?: string }): CaseAgent {
  const { model, prompt, timeoutSeconds = 120, retries = 3, maxCalls = Number.POSITIVE_INFINITY } = settings;
  const sender = new Sender(openEndpoint(settings.baseUrl, timeoutSeconds), retries, maxCalls);
  return async ({ messages: recorded, tools }) => {
    const talk = recorded.filter(({ role }) => role !== "system");
    const messages = prompt === undefined ? recorded : [{ role: "system", content: prompt }, ...talk];
    const reply = await sender.send({ model, messages, ...(tools.length > 0 && { tools }) });
    if ("status" in reply) throw new Error(reply.problem);
    if (reply.truncated) throw new Error("it was cut off");
    return { role: "assistant", content: reply.text, tool_calls: reply.toolCalls };
  };
}
