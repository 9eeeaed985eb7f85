import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { DATA_CALLBACK } from "../../src/render/page/data.js";
import { Notices } from "./basics.js";

const delivered = new WeakMap<Element, unknown>();

Object.assign(window, {
  [DATA_CALLBACK]: (data: unknown) => document.currentScript && delivered.set(document.currentScript, data),
});

interface LoadedProps<Data> {
  /** A path beside the page. It must come from the page's own data, and never from the address. */
  script: string;
  /** What can be shown when the script is missing. */
  otherwise?: ComponentChildren;
  children: (data: Data) => ComponentChildren;
}

/** The latest few, so that a view which the reader comes back to is drawn at once, at its old size. */
const kept = new Map<string, unknown>();
const MOST_KEPT = 6;

/** Undefined while it loads, or with no script. `data` is absent when the script is missing. */
export function useScript<Data>(script: string | undefined): { data?: Data } | undefined {
  const [loaded, setLoaded] = useState<{ script: string; data?: Data }>();
  useEffect(() => {
    if (script === undefined) return;
    if (kept.has(script)) return setLoaded({ script, data: kept.get(script) as Data });
    const element = document.createElement("script");
    element.src = `./${script}`;
    element.onload = element.onerror = () => {
      const data = delivered.get(element) as Data | undefined;
      if (data) kept.set(script, data);
      for (const oldest of [...kept.keys()].slice(0, -MOST_KEPT)) kept.delete(oldest);
      if (element.isConnected) setLoaded({ script, data });
    };
    document.head.append(element);
    return () => element.remove();
  }, [script]);
  if (script === undefined) return undefined;
  return loaded?.script === script ? loaded : kept.has(script) ? { data: kept.get(script) as Data } : undefined;
}

/** Loads data that the page does not hold itself, and draws it. */
export function Loaded<Data>({ script, otherwise, children }: LoadedProps<Data>): VNode {
  const loaded = useScript<Data>(script);
  if (!loaded) return <p class="alone hint">Loading…</p>;
  if (loaded.data) return <>{children(loaded.data)}</>;
  return (
    <div class="alone">
      <Notices
        notes={[
          `The transcript is in ${script}, which is not beside this page. Keep the whole output folder together.`,
        ]}
      />
      {otherwise}
    </div>
  );
}
