import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { sum } from "../../src/support/collections.js";
import { counted } from "../../src/support/text.js";
import type { Step } from "../../src/trace/steps.js";
import { useKeys } from "../parts/keys.js";
import { countIn, textPattern } from "../parts/marks.js";
import { adjust, type Route } from "../parts/route.js";
import { textsOf } from "./step-card.js";

/** A match: its step, and which of that step's matches it is. */
export interface Hit {
  step: number;
  nth: number;
}

/** Every match of the address's `find`, also in what is folded or not drawn. */
export function useHits(steps: readonly Step[], find: string | undefined): Hit[] {
  const texts = useMemo(() => (find ? steps.map(textsOf) : []), [steps, Boolean(find)]);
  return useMemo(() => {
    const pattern = textPattern(find ?? "");
    return texts.flatMap((own, at) =>
      Array.from({ length: sum(own.map((text) => countIn(text, pattern))) }, (_, nth) => ({ step: at + 1, nth })),
    );
  }, [texts, find]);
}

/** The match that the address's `hit` names, from 1. */
export function hitAt(hits: readonly Hit[], { hit }: Route): number {
  return hits[Number(hit) - 1] ? Number(hit) - 1 : 0;
}

export function SearchBar({ hits, route }: { hits: readonly Hit[]; route: Route }): VNode {
  const field = useRef<HTMLInputElement>(null);
  const at = hitAt(hits, route);
  const move = (by: number): void => {
    if (hits.length > 0) adjust({ hit: ((at + by + hits.length) % hits.length) + 1, step: null, mark: null });
  };
  const toggleAll = (): void => adjust({ all: route.all ? null : 1 });
  useKeys({ "/": () => field.current?.select(), "]": () => move(1), "[": () => move(-1), e: toggleAll });
  const steps = new Set(hits.map(({ step }) => step)).size;
  return (
    <search class="controls search">
      <input
        ref={field}
        type="search"
        aria-label="Search the transcript"
        placeholder="Search the transcript"
        value={route.find ?? ""}
        onInput={({ currentTarget }) => adjust({ find: currentTarget.value, hit: null, step: null, mark: null })}
        onKeyDown={({ key, shiftKey }) => key === "Enter" && move(shiftKey ? -1 : 1)}
      />
      {route.find && (
        <>
          <span class="hint" role="status">
            {hits.length > 0 ? `${at + 1} of ${hits.length}, in ${counted(steps, "step")}` : "No match"}
          </span>
          <button type="button" aria-label="Previous match" onClick={() => move(-1)}>
            ↑
          </button>
          <button type="button" aria-label="Next match" onClick={() => move(1)}>
            ↓
          </button>
        </>
      )}
      <button type="button" aria-pressed={Boolean(route.all)} onClick={toggleAll}>
        Expand all
      </button>
    </search>
  );
}
