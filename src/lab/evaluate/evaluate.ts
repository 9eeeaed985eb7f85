import type { FrozenGraph } from "../../graph/schema.js";
import { lookAhead, type ModelClient } from "../../models/client.js";
import { inOrder } from "../../support/in-order.js";
import { bareCall } from "../../trace/events.js";
import { agentAdvice } from "../agent/advice.js";
import { agentFailures, recordedAgent, tryNodes } from "../agent/stages.js";
import { benchFor, release, subjectOf } from "../bench.js";
import { splitSizes } from "../convert/records.js";
import { identityOf } from "../convert/stored.js";
import type { Dataset } from "../dataset.js";
import { withModel } from "../model-variants.js";
import { adviceFor } from "../recommend/advice.js";
import { proofVariants, type Variant } from "../variants.js";
import { agreementOf, rightCallsOf } from "./agreement.js";
import { coverageCurve, fieldResults, toolResults } from "./breakdown.js";
import { intervalOf, perMetric, rateOf } from "./metrics.js";
import { CallLedger, type VariantCost } from "./model-use.js";
import { scoreRow } from "./outcome.js";
import { type Evaluation, type RowOutcome, SCOPES, type Scope } from "./schema.js";
import { type Case, casesOf } from "./units.js";

export interface MeasureOptions {
  /** `turn`, the default, predicts each tool-calling message. `action-sequence` predicts a whole run's main action. */
  unit?: Evaluation["unit"];
  /** Evaluate only this many rows of each split, as a smoke test. */
  limit?: number;
  /** Measured besides the proof table's own. */
  variants?: readonly Variant[];
  /** Told after each row. */
  onProgress?: (rowsDone: number, rows: number) => void;
  /** Adds `recommended_llm` and `recommended_cascade`, and serves the variants that ask a model. */
  model?: ModelClient;
}

export interface Measured {
  evaluation: Evaluation;
  rows: RowOutcome[];
  /** Of the variants that ask a model. They vary from run to run, so they are no part of the evaluation. */
  costs: VariantCost[];
}

/** Measures a frozen graph's variants on every split. */
export async function evaluateGraph(
  graph: FrozenGraph,
  dataset: Dataset,
  options: MeasureOptions = {},
): Promise<Measured> {
  const { unit = "turn", limit, model } = options;
  const named = new Map([...proofVariants(model !== undefined), ...(options.variants ?? [])].map((v) => [v.name, v]));
  const variants = withModel([...named.values()], graph, model);
  const cases = casesOf(dataset, unit);
  const casesIn = (scope: Scope): Case[] =>
    cases.filter(({ conversation }) => scope === "all" || conversation.split === scope).slice(0, limit);
  const wanted = new Set(SCOPES.flatMap(casesIn));

  const subject = subjectOf(graph, dataset.registry);
  const scored = new Map<Case, RowOutcome>();
  const ledger = new CallLedger<Case>(variants);
  const score = async (found: Case): Promise<[Case, RowOutcome]> => {
    const { index, row, conversation } = found;
    const run = benchFor(subject, row);
    const outcomes: RowOutcome["outcomes"] = {};
    for (const variant of variants)
      outcomes[variant.name] = await scoreRow(run, variant, row, dataset.registry, ledger.callsOf(variant, found));
    release(row);
    const right_calls = rightCallsOf(found, dataset.registry);
    const label = { message_index: row.messageIndex, expected_calls: row.calls.map(bareCall), right_calls };
    return [found, { schema_version: 1, row_index: index, ...identityOf(conversation), ...label, outcomes }];
  };
  const toScore = cases.filter((candidate) => wanted.has(candidate));
  for await (const [found, outcome] of inOrder(toScore, lookAhead(model), score)) {
    scored.set(found, outcome);
    options.onProgress?.(scored.size, toScore.length);
  }

  const slices = variants.flatMap((variant) =>
    SCOPES.map((split) => ({
      key: { variant: variant.name, split },
      isWorking: !Object.values(variant.modes).some((mode) => mode === "stub" || mode === "oracle"),
      outcomes: casesIn(split).flatMap((found) => {
        const outcome = scored.get(found)?.outcomes[variant.name];
        return outcome ? [{ ...outcome, taskId: found.conversation.taskId }] : [];
      }),
    })),
  );
  const working = slices.filter(({ isWorking, outcomes }) => isWorking && outcomes.length > 0);
  const heldOut = dataset.conversations.filter(({ split }) => split !== "train");
  const evaluation: Evaluation = {
    schema_version: 1,
    unit,
    synthetic: dataset.conversations.some(({ synthetic }) => synthetic),
    smoke_test: limit !== undefined,
    limit: limit ?? null,
    default_variant: `recommended_${graph.grounding_mode}`,
    ...(model && { model: { name: model.model, tuned_roles: Object.keys(graph.prompts ?? {}) } }),
    splits: splitSizes(dataset.conversations),
    proof: slices.map(({ key, outcomes }) => ({
      ...key,
      rows: outcomes.length,
      argument_rows: outcomes.filter(({ metrics }) => metrics.argument_match !== null).length,
      ...perMetric((metric) => rateOf(outcomes, metric)),
      intervals: perMetric((metric) => intervalOf(outcomes, metric)),
      ...ledger.use(key.variant, casesIn(key.split)),
      agreement: agreementOf(
        casesIn(key.split).flatMap((found) => scored.get(found) ?? []),
        key.variant,
        dataset.registry,
      ),
    })),
    per_tool: working.flatMap(({ key, outcomes }) => toolResults(outcomes).map((result) => ({ ...key, ...result }))),
    per_field: working.flatMap(({ key, outcomes }) => fieldResults(outcomes).map((result) => ({ ...key, ...result }))),
    coverage: working.flatMap(({ key, outcomes }) => coverageCurve(outcomes).map((point) => ({ ...key, ...point }))),
    advice: adviceFor(graph),
    split_unit: dataset.manifest.unit,
    agent: recordedAgent(dataset.conversations),
    agent_failures:
      unit === "turn" && limit === undefined ? agentFailures(await tryNodes(heldOut, subject), subject) : [],
    agent_advice: agentAdvice(dataset, graph.cross_validation?.agent_trials),
  };
  const costs = slices.flatMap(({ key }) => ledger.cost(key, casesIn(key.split)) ?? []);
  return { evaluation, rows: [...scored.values()], costs };
}
