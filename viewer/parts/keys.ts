import { useLayoutEffect } from "preact/hooks";

export type KeyHelp = readonly (readonly [keys: string, meaning: string])[];

/** Single-key shortcuts. They leave typing and the browser's own shortcuts alone. */
export function useKeys(actions: Partial<Record<string, () => void>>): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const isTyping = event.target instanceof Element && event.target.matches("input, textarea");
      if (isTyping && event.key === "Escape") (event.target as HTMLElement).blur();
      const action = actions[event.key];
      if (!action || isTyping || event.metaKey || (event.ctrlKey && !event.getModifierState("AltGraph"))) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}

export const LIST_KEYS: KeyHelp = [
  ["j k", "next and previous line"],
  ["Enter", "open it"],
];

/** `j` and `k` move the focus through the links marked `data-line`, from the first that is in view. */
export function useLineKeys(): void {
  const move = (by: number) => (): void => {
    const lines = [...document.querySelectorAll<HTMLElement>("[data-line]")];
    const at = lines.indexOf(document.activeElement as HTMLElement);
    const inView = lines.find((line) => line.getBoundingClientRect().top >= 0);
    (at < 0 ? inView : lines[at + by])?.focus();
  };
  useKeys({ j: move(1), k: move(-1) });
}
