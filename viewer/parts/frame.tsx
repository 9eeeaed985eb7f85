import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { CopyButton } from "./basics.js";
import { type KeyHelp, useKeys } from "./keys.js";
import { switchTheme } from "./theme.js";

interface FrameProps {
  title: string;
  keys: KeyHelp;
  /** Links before the title, and after it. */
  back?: ComponentChildren;
  nav?: ComponentChildren;
  /** Whether the content takes the window's size and scrolls by itself. */
  fills?: boolean;
  children: ComponentChildren;
}

export function Frame({ title, keys, back, nav, fills, children }: FrameProps): VNode {
  const help = useRef<HTMLDialogElement>(null);
  const showHelp = (): void => help.current?.showModal();
  useKeys({ "?": showHelp, t: switchTheme });
  useEffect(() => {
    document.title = `${title} · trace-agent`;
  }, [title]);
  return (
    <div class={fills ? "frame fills" : "frame"}>
      <header class="top">
        {back ?? <span class="brand">trace-agent</span>}
        <span class="title" title={title}>
          {title}
        </span>
        {nav}
        <CopyButton text={() => location.href} label="a link to this view">
          Link
        </CopyButton>
        <button type="button" class="wide-only" onClick={showHelp}>
          Keys
        </button>
        <button type="button" onClick={switchTheme} aria-label="Switch between light and dark">
          ◐
        </button>
      </header>
      <main>{children}</main>
      <dialog ref={help} aria-label="Keys" onKeyDown={(event) => event.stopPropagation()}>
        <h2>Keys</h2>
        <dl class="facts">
          {[...keys, ["t", "light or dark"], ["?", "this list"]].map(([names, meaning]) => (
            <>
              <dt>
                {names.split(" ").map((name) => (
                  <kbd key={name}>{name}</kbd>
                ))}
              </dt>
              <dd>{meaning}</dd>
            </>
          ))}
        </dl>
        <button type="button" onClick={() => help.current?.close()}>
          Close
        </button>
      </dialog>
    </div>
  );
}
