import { callDifferences, sameCall } from "../conversation/values/match.js";
import { uncommunicated } from "../domains/outcome.js";
import { canonicalJson } from "../support/json.js";
import { isMasked } from "../support/secrets.js";
import { oneLine } from "../support/text.js";
import type { ToolCall } from "../trace/events.js";
import type { ToolSpec } from "../trace/tools.js";
import type { CallPattern, Expectation, TestCase } from "./schema.js";

/** A call, or a message to the user. */
export type Act = ToolCall | string;

const MAX_QUOTE = 200;

export function fits(expectation: Expectation, act: Act): boolean {
  if ("says" in expectation) return typeof act === "string" && uncommunicated([expectation.says], [act]).length === 0;
  if (typeof act === "string" || act.name !== expectation.call) return false;
  const wanted = expectation.arguments;
  return !wanted || sameCall({ name: act.name, arguments: wanted }, act, specOf(expectation));
}

/** How a call differs from one that is wanted of the same tool. */
export function differencesFrom(wanted: Expectation, call: ToolCall): string | undefined {
  if ("says" in wanted || wanted.call !== call.name || !wanted.arguments) return undefined;
  const differences = callDifferences({ name: call.name, arguments: wanted.arguments }, call, specOf(wanted));
  return differences.map(({ explanation }) => explanation).join(", and ");
}

function specOf({ call, arguments: values = {}, ignore = [], paired = [] }: CallPattern): ToolSpec {
  const masked = Object.keys(values).filter((name) => isMasked(values[name]));
  const free = [...ignore, ...masked].map((name) => ({
    name,
    type: "string" as const,
    required: false,
    free_text: true,
  }));
  return { name: call, effect: "write", arguments: free, paired_lists: paired };
}

/** A case carries what the comparison needs to know of a tool, so that it stands alone. */
export function patternOf({ name, arguments: values }: ToolCall, tool: ToolSpec | undefined): CallPattern {
  const ignore = tool?.arguments.filter(({ free_text }) => free_text).map((spec) => spec.name) ?? [];
  return {
    call: name,
    arguments: Object.fromEntries(Object.entries(values).filter(([key]) => !ignore.includes(key))),
    ...(ignore.length > 0 && { ignore }),
    ...(tool?.paired_lists.length && { paired: tool.paired_lists }),
  };
}

export function callText({ name, arguments: values }: ToolCall): string {
  return oneLine(`${name} ${canonicalJson(values)}`, MAX_QUOTE);
}

/** Such as `call refund {"id":1}`, or `say "12 kinds"`. */
export function expectationText(expectation: Expectation): string {
  if ("says" in expectation) return `say "${oneLine(expectation.says, MAX_QUOTE)}"`;
  const { call: name, arguments: values } = expectation;
  return `call ${values ? callText({ name, arguments: values }) : name}`;
}

/** It only forbids, so an agent that does nothing passes. */
export function checksLittle({ must }: Pick<TestCase, "must">): boolean {
  return must.length === 0;
}
