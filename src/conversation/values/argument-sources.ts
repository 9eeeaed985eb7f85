import type { Call, Conversation } from "../conversation.js";
import { type Leaf, leavesOf } from "./leaves.js";
import type { Source } from "./provenance.js";

export interface SourcedValue {
  leaf: Leaf;
  source: Source | undefined;
}

/** Longer text is prose, which is written rather than copied. */
const MAX_VALUE_LENGTH = 80;
const SMALLEST_TRACED_NUMBER = 20;

/** The values of an agent's call that could have been copied from somewhere, each with the event that held it. */
export function sourcesOf(
  conversation: Conversation,
  call: Call,
  isWanted: (leaf: Leaf) => boolean = () => true,
): SourcedValue[] {
  const before = conversation.before(call.at);
  return leavesOf(call.arguments)
    .filter((leaf) => isTraceable(leaf) && isWanted(leaf))
    .map((leaf) => ({ leaf, source: before.sourceOf(leaf.value) }));
}

function isTraceable({ value }: Leaf): boolean {
  if (typeof value === "string") return value !== "" && value.length <= MAX_VALUE_LENGTH;
  return typeof value === "number" && Math.abs(value) >= SMALLEST_TRACED_NUMBER;
}
