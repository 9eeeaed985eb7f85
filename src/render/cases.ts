import type { CaseReport, MadeCases } from "../cases/schema.js";
import { countBy } from "../support/collections.js";
import { counted } from "../support/text.js";
import { asText, bold } from "./blocks.js";
import { junitXml } from "./junit.js";

const LITTLE = "only forbid something, so an agent that does nothing passes them";

export function madeCasesText({ cases, skipped }: MadeCases, folder: string): string {
  const kept = cases.filter((made) => made.kept).length;
  const little = cases.filter(({ checks_little }) => checks_little).length;
  return asText([
    {
      headline: [bold(`${counted(cases.length, "case")} in ${folder}`)],
      notes: [
        kept > 0 && `${kept} of them were there already, and are left as they are.`,
        little > 0 && `${little} of them ${LITTLE}. Give them a "must" where you can.`,
        ...[...countBy(skipped, ({ reason }) => reason)].map(
          ([why, count]) => `No case for ${counted(count, "run")}: ${why}.`,
        ),
        cases.length > 0 &&
          "They hold the conversations' own text, with keys and tokens masked. Read them before you commit them.",
      ],
    },
  ]);
}

export function caseReportText({ summary, results }: CaseReport): string {
  const little = results.filter(({ passed, checks_little }) => passed && checks_little).length;
  const trials = summary.trials > 1 ? `, in all of ${summary.trials} trials` : "";
  return asText([
    {
      list: results
        .filter(({ passed }) => !passed)
        .map((result) => {
          const failed = result.trials.filter(({ passed }) => !passed).length;
          const share = summary.trials > 1 ? ` (${failed} of ${summary.trials} trials)` : "";
          return { line: [{ text: "failed", style: "red" }, result.case + share], under: [result.reason] };
        }),
    },
    {
      headline: [bold(`${summary.passed} of ${counted(summary.cases, "case")} passed${trials}`)],
      notes: [little > 0 && `${little} of those ${LITTLE}.`],
    },
  ]);
}

export function casesJunit({ results }: CaseReport): string {
  return junitXml(
    "trace-agent cases",
    results.map(({ case: name, passed, reason }) => ({
      name,
      group: "cases",
      outcome: passed ? undefined : { tag: "failure", message: reason },
    })),
  );
}
