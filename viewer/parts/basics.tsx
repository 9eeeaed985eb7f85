import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Table } from "../../src/render/table.js";
import { plainText } from "../../src/support/text.js";
import { adjust } from "./route.js";

export type Tone = "bad" | "warn" | "good" | "plain";

/** Each tone has a sign of its own, so that colour never stands alone. */
export const SIGNS: Record<Tone, string> = { bad: "✕", warn: "▲", good: "✓", plain: "" };

export function Badge({ tone = "plain", children }: { tone?: Tone; children: ComponentChildren }): VNode {
  return (
    <span class={`badge ${tone}`}>
      {SIGNS[tone] && <span aria-hidden="true">{SIGNS[tone]} </span>}
      {children}
    </span>
  );
}

export function Notices({ notes }: { notes: readonly (string | false | null)[] }): VNode {
  return (
    <>
      {notes.map(
        (note) =>
          note && (
            <p class="notice" role="note" key={note}>
              {plainText(note)}
            </p>
          ),
      )}
    </>
  );
}

interface SectionProps {
  title: string;
  hint?: string;
  children: ComponentChildren;
}

export function Section({ title, hint, children }: SectionProps): VNode {
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      {hint && <p class="hint">{hint}</p>}
      {children}
    </section>
  );
}

export function Facts({ facts }: { facts: readonly [string, string | number | false | null | undefined][] }): VNode {
  return (
    <dl class="facts">
      {facts.map(
        ([label, value]) =>
          (value || value === 0) && (
            <>
              <dt>{label}</dt>
              <dd>{plainText(String(value))}</dd>
            </>
          ),
      )}
    </dl>
  );
}

export function Bar({ share }: { share: number }): VNode {
  return (
    <span class="bar" aria-hidden="true">
      <span style={{ width: `${share * 100}%` }} />
    </span>
  );
}

interface ChoiceProps {
  label: string;
  /** The key of the address that it sets. */
  name: string;
  value: string | undefined;
  options: readonly string[];
  /** The wording of the empty choice, when there is one. */
  any?: string;
  wording?: (option: string) => string;
}

export function Choice({ label, name, value = "", options, any, wording = String }: ChoiceProps): VNode {
  return (
    <select aria-label={label} value={value} onChange={(event) => adjust({ [name]: event.currentTarget.value })}>
      {any && <option value="">{any}</option>}
      {options.map((option) => (
        <option key={option} value={option}>
          {wording(option)}
        </option>
      ))}
    </select>
  );
}

/** Where the browser withholds the clipboard, the text before the button is selected instead. */
export function CopyButton({ text, label, children }: { text: () => string; label: string; children: string }): VNode {
  const [outcome, setOutcome] = useState<string>();
  const copy = async (button: HTMLElement): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text());
      setOutcome("Copied");
    } catch {
      const shown = button.previousElementSibling;
      if (shown?.textContent !== text()) return void prompt(`Copy ${label}`, text());
      getSelection()?.selectAllChildren(shown);
      setOutcome("Selected");
    }
  };
  return (
    <button
      type="button"
      title={`Copy ${label}`}
      aria-live="polite"
      onClick={(event) => copy(event.currentTarget)}
      onBlur={() => setOutcome(undefined)}
    >
      {outcome ?? children}
    </button>
  );
}

/** Text to paste elsewhere. */
export function Copyable({ text, label }: { text: string; label: string }): VNode {
  const shown = plainText(text);
  return (
    <div class="copyable">
      <pre>{shown}</pre>
      <CopyButton text={() => shown} label={label}>
        Copy
      </CopyButton>
    </div>
  );
}

/** A tool's or a field's name, which may break only between its words. */
export function Name({ text }: { text: string }): VNode {
  return (
    <>
      {plainText(text)
        .split(/(?<=[_./])/)
        .flatMap((part, at) => [at > 0 && <wbr key={at} />, part])}
    </>
  );
}

/** One of the tables that the terminal prints. `link` may make a cell a link. */
export function PlainTable({
  table,
  link,
}: {
  table: Table;
  link?: (row: number, column: number) => string | undefined;
}): VNode {
  return (
    <div class="scrolls">
      <table class="list plain">
        <thead>
          <tr>
            {table.header.map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {table.rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, column) => {
                const [href, text] = [link?.(row, column), <Name key={column} text={String(cell)} />];
                return <td key={column}>{href ? <a href={href}>{text}</a> : text}</td>;
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

const PAGE_SIZE = 100;

/** By a list's name. They outlast the list, so that it is as long as it was when the reader comes back. */
const limits = new Map<string, number>();

/** The first lines of a long list, and a button for more. `reach` is the position of a line that must show. */
export function usePaged<Item>(
  items: readonly Item[],
  size = PAGE_SIZE,
  name?: string,
  reach = -1,
): [Item[], VNode | false] {
  const [chosen, setChosen] = useState(limits.get(name ?? "") ?? size);
  const limit = Math.max(chosen, reach + 1);
  const setLimit = (longer: number): void => {
    if (name) limits.set(name, longer);
    setChosen(longer);
  };
  const more = items.length > limit && (
    <button type="button" class="more" onClick={() => setLimit(limit * 2)}>
      Show more ({items.length - limit} left)
    </button>
  );
  return [items.slice(0, limit), more];
}
