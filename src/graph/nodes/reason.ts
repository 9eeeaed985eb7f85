import { encodedScores } from "../../stats/encoded.js";
import { score, softmax } from "../../stats/linear.js";
import { rounded } from "../../stats/numbers.js";
import { findTool, type ToolRegistry } from "../../trace/tools.js";
import { situationFeatures } from "../selection/features.js";
import type { SelectionModel } from "../selection/schema.js";
import { scoresOf } from "../selection/scores.js";
import { suitability } from "../selection/suitability.js";
import type { Perception, Reasoning } from "../slots.js";

const ALTERNATIVES = 3;

/** Picks the tool. With nothing perceived, it can only take the most common one. */
export function reason(perception: Perception | undefined, model: SelectionModel, registry: ToolRegistry): Reasoning {
  return ranked(toolChances(perception, model, registry));
}

export function toolChances(
  perception: Perception | undefined,
  model: SelectionModel,
  registry: ToolRegistry,
): Reasoning["alternatives"] {
  if (!perception) return model.tools.map(({ tool, prior }) => ({ tool, confidence: prior }));
  const scores = scoresOf(model, situationFeatures(perception));
  const features = suitability(perception, registry);
  const fits = encodedScores(
    features,
    features.names.map((name) => score(model.shared, [name])),
  );
  const all = model.tools.map(({ tool }, position) => ({
    tool,
    score: (scores[position] ?? 0) + (fits[registry.tools.findIndex(({ name }) => name === tool)] ?? 0),
  }));
  const intended = all.filter(({ tool }) => findTool(registry, tool)?.effect === perception.intent);
  const candidates = intended.length > 0 ? intended : all;
  const confidences = softmax(candidates.map((candidate) => candidate.score));
  return candidates.map(({ tool }, position) => ({ tool, confidence: confidences[position] ?? 0 }));
}

/** The slot for a tool that the caller has chosen. */
export function givenTool(tool: string): Reasoning {
  return { tool, confidence: 1, alternatives: [] };
}

function ranked(tools: Reasoning["alternatives"]): Reasoning {
  const [best, ...alternatives] = tools
    .sort((a, b) => b.confidence - a.confidence)
    .slice(0, ALTERNATIVES + 1)
    .map(({ tool, confidence }) => ({ tool, confidence: rounded(confidence) }));
  return { tool: best?.tool ?? "", confidence: best?.confidence ?? 0, alternatives };
}
