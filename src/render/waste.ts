import type { Friction, WasteReport } from "../diagnose/waste/schema.js";
import { groupBy } from "../support/collections.js";
import { counted, oneLine } from "../support/text.js";
import { asMarkdown, asText, type Block, bold, type Item, section } from "./blocks.js";

const IN_TERMINAL = 10;

export function frictionCost({ runs, steps, tokens, tokens_estimated, seconds }: Friction): string {
  const time = seconds === null ? "" : seconds < 120 ? `${Math.round(seconds)} s` : `${Math.round(seconds / 60)} min`;
  const spent = `${tokens.toLocaleString("en-US")} tokens${tokens_estimated ? " (estimated)" : ""}`;
  return [counted(runs, "run"), counted(steps, "step"), spent, time].filter(Boolean).join(", ");
}

function itemOf(friction: Friction): Item {
  const {
    kind,
    error,
    remedy,
    advice,
    examples: [example],
  } = friction;
  return {
    line: [bold(`${kind}:`), oneLine(error, 200)],
    under: [
      frictionCost(friction),
      ...(remedy ? [`What then worked: ${remedy}`] : []),
      `For AGENTS.md: ${advice}`,
      `See ${example?.source_path}${example?.step_id ? `, step ${example.step_id}` : ""}`,
    ],
  };
}

function wasteBlocks({ runs, frictions }: WasteReport, most: number): Block[] {
  const headline =
    frictions.length > 0
      ? `${counted(frictions.length, "friction")} in ${counted(runs, "run")}, the costliest first`
      : `No friction recurs in ${counted(runs, "run")}`;
  const note =
    frictions.length > 0
      ? "Each counts from a failure until the run recovered, so two can share a step. Tokens include cached ones."
      : "A friction is something that at least two tasks met.";
  return [
    { headline: [bold(headline)], notes: [note] },
    ...[...groupBy(frictions, ({ project }) => project)].map(([project, own]) =>
      section(
        project ?? "Frictions",
        { list: own.slice(0, most).map(itemOf), numbered: true },
        own.length > most && `… and ${own.length - most} more; --output or --format json has all`,
      ),
    ),
  ];
}

export function wasteText(report: WasteReport): string {
  return asText(wasteBlocks(report, IN_TERMINAL));
}

export function wasteMarkdown(report: WasteReport): string {
  return asMarkdown("Waste", wasteBlocks(report, Number.POSITIVE_INFINITY));
}
