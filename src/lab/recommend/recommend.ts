import { parseGraph } from "../../graph/load.js";
import type { FrozenGraph } from "../../graph/schema.js";
import { edgesAmong, wire } from "../../graph/wiring.js";
import { without } from "../../support/collections.js";
import { TraceAgentError } from "../../support/errors.js";
import { agentTrials, type Tried, tryNodes } from "../agent/stages.js";
import { asTrace, type TrainSet, trainDigest } from "../dataset.js";
import { graphFitter } from "../fit/fit.js";
import { fitTemperature } from "../fit/grounding/calibration.js";
import { fitGuard } from "../fit/guard.js";
import type { DatasetReport } from "../report/schema.js";
import { ablate } from "./ablate.js";
import { confidenceOf } from "./capabilities.js";
import { crossValidate } from "./cross-validate.js";
import { foldsOf } from "./folds.js";
import { isKept, weighCapabilities } from "./stability.js";

/** Refuses a report that could bring dev or test data into the design. `path` names its file in the message. */
export function checkReport(report: DatasetReport, train: TrainSet, path?: string): void {
  if (report.boundary !== "train_only") {
    throw new TraceAgentError("this report is not train-only: it covers dev and test too, so it can't shape a graph", {
      path,
      remedy: "Run `lab report` without --no-train-only.",
    });
  }
  if (report.digest !== trainDigest(train)) {
    const problem = "this report was made from other input, another split or other tools";
    throw new TraceAgentError(problem, { path, remedy: "Run `lab report` again, or leave out --skip-reports." });
  }
}

/** Chooses the roles from the report, measures them on train folds, then fits and freezes them. */
export async function recommendGraph(report: DatasetReport, train: TrainSet): Promise<FrozenGraph> {
  checkReport(report, train);
  const { registry } = train;
  const capabilities = weighCapabilities(report, train);
  const candidates = capabilities.filter(isKept).map(({ role }) => role);
  const wiring = wire(candidates, edgesAmong(candidates));

  const fit = graphFitter(train);
  const folds = foldsOf(train, fit);
  const validation = folds.length > 0 ? await crossValidate(folds, wiring, registry) : undefined;
  const mode = validation?.mode ?? "deterministic";
  const ablations = validation && (await ablate(folds, { wiring, mode, registry }));

  const tried: Tried[] = [];
  for (const { graph, conversations } of train.conversations.some(({ failure }) => failure) ? folds : [])
    tried.push(...(await tryNodes(conversations, { graph, wiring, mode, registry })));

  const heldOut = folds.map(({ graph, rows }) => ({ model: graph.models.grounding, rows }));
  const temperature = fitTemperature(heldOut, registry);

  const all = capabilities.map((capability) => ({ ...capability, ablation: ablations?.get(capability.role) ?? null }));
  const nodes = all.filter(isKept);
  const { tasks, simulations, rows } = report.summary;
  return parseGraph({
    schema_version: 1,
    boundary: "train_only",
    synthetic: report.synthetic,
    trained_on: { tasks, simulations, rows },
    confidence: confidenceOf(capabilities, tasks),
    nodes,
    edges: edgesAmong(nodes.map(({ role }) => role)),
    omitted: without(all, nodes).map((node) => ({ ...node, reason: "its signal is below the threshold" })),
    grounding_mode: mode,
    cross_validation: validation ? { ...validation.results, agent_trials: agentTrials(tried) } : null,
    ...fit(train.rows, temperature),
    guard: fitGuard(train.conversations.map(asTrace), registry),
  } satisfies FrozenGraph);
}
