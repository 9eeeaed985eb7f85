export type { Consent } from "../conversation/consent/consent.js";
export type { Context, Messages } from "../graph/context.js";
export type { GroundedField } from "../graph/grounding/fields.js";
export type { Grounding } from "../graph/grounding/ground.js";
export { type ModelNodes, modelNodes } from "../graph/llm/nodes.js";
export type { ModelCall, ModelRole } from "../graph/llm/schema.js";
export { loadGraph, parseGraph } from "../graph/load.js";
export { type Prediction, type PredictOptions, predict } from "../graph/predict.js";
export type { Role } from "../graph/roles.js";
export type { FrozenGraph, GroundingMode } from "../graph/schema.js";
export type {
  AgentAction,
  Asked,
  GraphNode,
  Learning,
  NodeInput,
  Nodes,
  OutputOf,
  Perception,
  Plan,
  Readiness,
  Reasoning,
  Slots,
  Sources,
} from "../graph/slots.js";
export type { ConvertOptions } from "../lab/convert/convert.js";
export type { DeclaredTools } from "../lab/convert/registry.js";
export type { Failure, RegistryFile, Split, SplitManifest } from "../lab/convert/schema.js";
export type { Conversation as LabConversation, Dataset } from "../lab/dataset.js";
export type { Measured, MeasureOptions } from "../lab/evaluate/evaluate.js";
export type { VariantCost } from "../lab/evaluate/model-use.js";
export type { Evaluation, ProofEntry, RowOutcome } from "../lab/evaluate/schema.js";
export type { DatasetReport } from "../lab/report/schema.js";
export { type LabOptions, type LabResult, measureGraph, runLab } from "../lab/run.js";
export type { Ratio } from "../lab/split/split.js";
export { readDataset } from "../lab/store.js";
export type { Mode, ModelMode, Variant } from "../lab/variants.js";
