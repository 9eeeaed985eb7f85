import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { plainText } from "../../src/support/text.js";
import type { TraceEvent } from "../../src/trace/events.js";
import { Badge } from "../parts/basics.js";
import { marked, valuePattern } from "../parts/marks.js";
import { drawnText, Folded } from "../parts/text.js";
import { Value } from "../parts/value.js";

export function outputsOf(events: readonly TraceEvent[]): string[] {
  return events.flatMap((event) => (event.type === "call" && event.result ? event.result.text : []));
}

/** The conversation up to a row. It opens at its end, or at the first mention of `mark`. */
export function Context({ events, mark }: { events: readonly TraceEvent[]; mark: string | undefined }): VNode {
  const pane = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const found = pane.current?.querySelector("mark");
    if (found) found.scrollIntoView({ block: "center" });
    else pane.current?.scrollTo(0, pane.current.scrollHeight);
  }, [mark]);
  const pattern = mark ? valuePattern(mark) : undefined;
  const card = (event: TraceEvent, position: number): VNode | false => {
    const place = event.messageIndex !== undefined && <small>message {event.messageIndex}</small>;
    if (event.type === "message") {
      return (
        <article key={position} class={`step ${event.role}`}>
          <header>
            <strong>{event.role === "assistant" ? "agent" : event.role}</strong>
            {place}
          </header>
          <Folded text={event.text} kind="prose" lines={10} mark={pattern} />
        </article>
      );
    }
    return (
      event.type === "call" && (
        <article key={position} class="step">
          <header>
            <strong>call</strong>
            {event.result?.isError && <Badge tone="warn">error</Badge>}
            {place}
          </header>
          <div class="call">
            <strong>{plainText(event.name)}</strong>
            <Value value={event.arguments} path={[]} leaf={(text) => marked(text, pattern)} />
          </div>
          {event.result && <Folded text={event.result.text} kind="output" lines={3} mark={pattern} />}
        </article>
      )
    );
  };
  const textOf = (event: TraceEvent): string =>
    event.type === "call"
      ? `${JSON.stringify(event.arguments)} ${event.result?.text ?? ""}`
      : drawnText(event.text, "prose");
  const isUnfound = pattern && !events.some((event) => pattern.test(textOf(event)));
  return (
    <section ref={pane} class="transcript" aria-label="Conversation">
      {events.map(card)}
      <p class="hint cut" role="status">
        {isUnfound
          ? `No message or result holds “${mark}”.`
          : "The graph saw this much, and had to predict the agent's next call."}
      </p>
    </section>
  );
}
