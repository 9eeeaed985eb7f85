import type { ComponentChildren, VNode } from "preact";
import { Frame } from "./frame.js";
import { type KeyHelp, useKeys } from "./keys.js";
import { linkTo, type RouteChange, visit } from "./route.js";

interface DetailProps {
  /** The key of the address that holds `id`, and the word for what it names. */
  name: string;
  id: string;
  /** The list that it was opened from. */
  ids: readonly string[];
  title: string;
  back: string;
  keys?: KeyHelp;
  fills?: boolean;
  children: ComponentChildren;
}

/** One entry of a list, with ways to its neighbours and back. */
export function DetailFrame({ name, id, ids, title, back, keys = [], fills, children }: DetailProps): VNode {
  const at = ids.indexOf(id);
  const [previous, next] = at < 0 ? [] : [ids[at - 1], ids[at + 1]];
  const to = (other: string | null): RouteChange => ({
    [name]: other,
    step: null,
    mark: null,
    find: null,
    hit: null,
    peer: null,
  });
  useKeys({
    n: () => next && visit(to(next)),
    p: () => previous && visit(to(previous)),
    Escape: () => visit(to(null)),
  });
  const nav = at >= 0 && (
    <nav class="pager" aria-label={`Other ${name}s`}>
      {previous && (
        <a href={linkTo(to(previous))} aria-label={`Previous ${name}`}>
          ‹
        </a>
      )}
      <span class="hint">
        {at + 1} of {ids.length}
      </span>
      {next && (
        <a href={linkTo(to(next))} aria-label={`Next ${name}`}>
          ›
        </a>
      )}
    </nav>
  );
  return (
    <Frame
      title={title}
      fills={fills}
      nav={nav}
      back={<a href={linkTo(to(null))}>← {back}</a>}
      keys={[...keys, ["n p", `next and previous ${name}`], ["Esc", "back to the list"]]}
    >
      {children}
    </Frame>
  );
}
