import { gistOf } from "../../src/render/eval/wording.js";
import { canonicalJson } from "../../src/support/json.js";
import type { Step } from "../../src/trace/steps.js";

export interface Line {
  steps: [Step | undefined, Step | undefined];
  isSame: boolean;
}

/** Steps past this many are listed and not paired, as pairing takes the product of the two lengths. */
const MOST_PAIRED = 1500;

interface Keyed {
  /** Only steps of one kind stand side by side. */
  kind: string;
  parts: string[];
}

function keyed(step: Step): Keyed {
  const { call, actor, action, action_type, diff } = step;
  if (call) return { kind: `${actor} ${call.name}`, parts: Object.entries(call.arguments).map(canonicalJson).sort() };
  return {
    kind: action ? action_type : actor,
    parts: [gistOf(step) + (diff ?? ""), ...step.files_read, ...step.files_changed],
  };
}

/** Above 0 for steps of one kind, and more for each part that they share. */
function likeness(a: Keyed, b: Keyed): number {
  if (a.kind !== b.kind) return 0;
  const longer = Math.max(a.parts.length, b.parts.length);
  return 1 + (longer === 0 ? 2 : (2 * a.parts.filter((part) => b.parts.includes(part)).length) / longer);
}

/** Pairs like steps, in order, so that as much as can be alike is. */
export function align(left: readonly Step[], right: readonly Step[]): Line[] {
  const [ours = [], theirs = []] = [left, right].map((steps) => steps.slice(0, MOST_PAIRED).map(keyed));
  const width = theirs.length + 1;
  const best = new Float64Array((ours.length + 1) * width);
  const from = (i: number, j: number): number => best[i * width + j] ?? 0;
  const likenessAt = (i: number, j: number): number => likeness(ours[i] as Keyed, theirs[j] as Keyed);
  for (let i = ours.length - 1; i >= 0; i--) {
    for (let j = theirs.length - 1; j >= 0; j--)
      best[i * width + j] = Math.max(from(i + 1, j), from(i, j + 1), likenessAt(i, j) + from(i + 1, j + 1));
  }
  const lines: Line[] = [];
  let [i, j] = [0, 0];
  while (i < ours.length && j < theirs.length) {
    const like = likenessAt(i, j);
    const isPair = like > 0 && from(i, j) === like + from(i + 1, j + 1);
    const isLeft = from(i, j) === from(i + 1, j);
    lines.push({
      steps: [isPair || isLeft ? left[i++] : undefined, isPair || !isLeft ? right[j++] : undefined],
      isSame: isPair && like === 3,
    });
  }
  return [
    ...lines,
    ...left.slice(i).map((step): Line => ({ steps: [step, undefined], isSame: false })),
    ...right.slice(j).map((step): Line => ({ steps: [undefined, step], isSame: false })),
  ];
}
