import { isAgentCall, type ToolCall } from "../../trace/events.js";
import { findTool, type ToolRegistry } from "../../trace/tools.js";
import type { Context } from "../context.js";
import type { Learning } from "../slots.js";

/** Folds the results of the actions so far into what need not, or must not, be tried again. */
export function learn(context: Context, registry: ToolRegistry): Learning {
  const isWrite = ({ name }: ToolCall): boolean => findTool(registry, name)?.effect === "write";
  const writes: ToolCall[] = [];
  let [rejected, reads]: [ToolCall[], ToolCall[]] = [[], []];
  for (const event of context) {
    if (!isAgentCall(event) || !event.result) continue;
    const call = { name: event.name, arguments: event.arguments };
    if (event.result.isError) rejected.push(call);
    else if (!isWrite(call)) reads.push(call);
    else {
      writes.push(call);
      [rejected, reads] = [[], []];
    }
  }
  return { rejected, done: [...writes, ...reads] };
}
