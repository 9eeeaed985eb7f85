import { join } from "node:path";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { Outcome } from "../../diagnose/compare/outcomes.js";
import type { Comparison } from "../../diagnose/compare/schema.js";
import type { FileContent } from "../../support/files.js";
import { maskSecretsIn } from "../../support/secrets.js";
import { flipScript, type PageRun, SIDES, type Side } from "./data.js";
import { dataScript, pageHtml, pagePath } from "./html.js";
import { inSteps } from "./step-numbers.js";

type PageFile = [path: string, content: FileContent];

export interface ComparisonPage {
  /** To be told of each run of the baseline, and then of each of the candidate. A run told twice is replaced. */
  keep(side: Side, outcome: Outcome, packed: () => Buffer | undefined): void;
  files(comparison: Comparison): PageFile[];
}

export function packedRun(run: PageRun, secrets: RegExp | undefined): Buffer {
  return deflateRawSync(dataScript(inSteps(maskSecretsIn(run, secrets))), { level: 1 });
}

/**
 * The page shows a flipped task by a failed run of its worse side and a passed run of its better one. Which tasks
 * flipped is known only at the end, and stdin can't be read twice, so runs that may be shown are held, compressed.
 */
export function comparisonPage(folder: string): ComparisonPage {
  const path = pagePath(folder);
  const held = new Map<string, Buffer | undefined>();
  const seen = new Set<string>();
  const keyOf = (...parts: unknown[]): string => JSON.stringify(parts);
  return {
    keep(side, { taskKey, taskLabel, domain, runId, passed }, packed) {
      const couldFlip = side === "baseline" || seen.has(keyOf("baseline", taskKey, !passed));
      const key = keyOf(side, domain, taskLabel, runId, passed);
      if (passed === null || !couldFlip || (seen.has(keyOf(side, taskKey, passed)) && !held.has(key))) return;
      seen.add(keyOf(side, taskKey, passed));
      held.set(key, packed());
    },
    files(comparison) {
      const scripts = comparison.flipped.flatMap((flip, position) =>
        SIDES.flatMap((side): PageFile[] => {
          const passed = (side === "candidate") === (flip.change === "improved");
          const packed = flip[side].run_ids
            .map((runId) => held.get(keyOf(side, flip.domain, flip.task_id, runId, passed)))
            .find(Boolean);
          return packed ? [[join(folder, flipScript(position, side)), inflateRawSync(packed)]] : [];
        }),
      );
      return [...scripts, [path, pageHtml({ view: "comparison", comparison: maskSecretsIn(comparison) })]];
    },
  };
}
