import { useLayoutEffect, useRef } from "preact/hooks";

// The page keeps the reader's place itself, as a list is drawn anew on the way back.
history.scrollRestoration = "manual";

/** Charts take their size after the first layout, so what lies below them moves once more. */
function nowAndAfterLayout(move: () => void): void {
  move();
  requestAnimationFrame(move);
}

/** Opens an entry at its top, and returns to the list where it was left. Gives the entry that was open last. */
export function useReturn(open: string | undefined): string | undefined {
  const left = useRef<{ open?: string; last?: string; top: number }>({ open, top: 0 });
  if (open !== undefined) {
    if (left.current.open === undefined) left.current.top = scrollY;
    if (left.current.open !== open) scrollTo(0, 0);
    left.current.last = open;
  }
  useLayoutEffect(() => {
    const { open: was, top } = left.current;
    left.current.open = open;
    if (open !== undefined || was === undefined) return;
    nowAndAfterLayout(() => {
      const line = [...document.querySelectorAll<HTMLElement>("[data-line]")].find(
        ({ dataset }) => dataset.line === was,
      );
      scrollTo(0, top);
      line?.focus({ preventScroll: true });
      line?.scrollIntoView({ block: "nearest" });
    });
  }, [open]);
  return left.current.last;
}

export function showList(id: string): void {
  document.getElementById(id)?.scrollIntoView();
}

/** A link that holds a filter opens at the list that it filters. */
export function useOpensAt(id: string, isFiltered: boolean): void {
  useLayoutEffect(() => {
    if (isFiltered) nowAndAfterLayout(() => showList(id));
  }, []);
}
