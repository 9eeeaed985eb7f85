import { isEmptySearch } from "../../decide/node/graph.js";
import type { AskResult, Step } from "../../decide/schema.js";
import { counted, oneLine, plainText } from "../../support/text.js";
import { headline } from "./decision.js";

export function askText(result: AskResult): string {
  const heading = `${headline(result)}\n${result.decision_reasoning}`;
  // What a look found stands in the answer, and the rest of it would bury that. The JSON keeps all.
  const isLook = result.selected_strategy !== "NODE_RUNTIME_DELEGATION" || result.status !== "needs_model";
  const isBrief = ({ tool, status, arguments: given }: Step): boolean =>
    status === "ok" &&
    tool !== "write_file" &&
    tool !== "test_runner" &&
    (isLook || (tool === "read_file" && given.path === undefined));
  const steps = result.steps.map((step) => stepText(step, isBrief(step)));
  return plainText([heading, steps.join("\n"), result.answer].filter(Boolean).join("\n\n"));
}

function stepText(step: Step, isBrief: boolean): string {
  const { tool, arguments: given, command, status, output, paths } = step;
  const subject =
    command?.join(" ") ??
    [given.path ?? given.terms ?? given.patterns ?? given.check ?? given.show ?? paths].flat().join(", ");
  const lines = Array.isArray(given.lines) ? `, lines ${given.lines.join(" to ")}` : "";
  const title = `── ${oneLine(`${tool} ${subject}${lines}`, 120)}`;
  if (isEmptySearch(step)) return `${title} (nothing found)`;
  if (isBrief) return paths.length > 1 ? `${title} (${counted(paths.length, "file")})` : title;
  if (status === "error") return `${title} (${oneLine(output, 300)})`;
  return `${title} (${status})\n${output}`.trimEnd();
}
