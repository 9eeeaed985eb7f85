import type { Scope } from "../../src/lab/evaluate/schema.js";
import type { LabData, LabRow, Miss } from "../../src/render/page/lab-data.js";
import { unique } from "../../src/support/collections.js";
import type { Route } from "../parts/route.js";

/** The variant and the split that are broken down. */
export interface Slice {
  variant: string;
  split: Scope;
}

export function splitsOf({ evaluation }: LabData): Scope[] {
  return unique(evaluation.proof.filter(({ rows }) => rows > 0).map(({ split }) => split));
}

export function sliceOf(lab: LabData, route: Route): Slice {
  return {
    variant: lab.variants.find((variant) => variant === route.variant) ?? lab.evaluation.default_variant,
    split: splitsOf(lab).find((split) => split === route.split) ?? lab.headline,
  };
}

export function isIn({ variant, split }: Slice): (entry: Slice) => boolean {
  return (entry) => entry.variant === variant && entry.split === split;
}

/** The rows that the address asks for, misses first. */
export function selectRows(rows: readonly LabRow[], { variant, split }: Slice, { tool, field }: Route): LabRow[] {
  return rows
    .filter(
      (row) =>
        (split === "all" || row.split === split) &&
        (!tool || row.tool === tool) &&
        (!field || row.faults[variant]?.includes(field)),
    )
    .sort((a, b) => Number(!a.misses[variant]) - Number(!b.misses[variant]));
}

export function missText({ tool, fields, held, unanswered }: Miss): string {
  if (unanswered) return "the model gave no usable answer";
  if (held) return "readiness held back the right call";
  const faults = [tool && `picked ${tool}`, fields.length > 0 && `missed ${fields.join(", ")}`].filter(Boolean);
  return faults.join("; given the tool, ") || "made another call";
}

const VARIANT_WORDS: Record<string, string> = {
  recommended_stub: "no arguments (stub)",
  recommended_deterministic: "fixed rules",
  recommended_learned: "learned weights",
  recommended_llm: "a model",
  recommended_cascade: "weights, then a model",
  recommended_oracle: "told the arguments (oracle)",
  full_oracle: "told everything (full oracle)",
};

/** How a variant fills the arguments. */
export function variantWords(variant: string): string {
  return VARIANT_WORDS[variant] ?? variant;
}

export function unitOf({ evaluation }: LabData): string {
  return evaluation.split_unit ?? "task";
}
