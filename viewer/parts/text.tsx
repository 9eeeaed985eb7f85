import { createContext, type VNode } from "preact";
import { useContext, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { tryParseJson } from "../../src/support/json.js";
import { counted, plainText } from "../../src/support/text.js";
import { marked } from "./marks.js";

const MAX_INDENTED_LENGTH = 200_000;
const MAX_INDENT = 20;
/** How long a line is taken to be, so that one endless line folds too. */
const LINE_LENGTH = 160;
const JSON_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|\{\s*\}|\[\s*\]|[{}[\],:]|\s+/g;

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** JSON laid out over lines. The tokens stay as they were written, as parsing would round a long number. */
function indented(text: string): string {
  if (text.length > MAX_INDENTED_LENGTH || typeof tryParseJson(text) !== "object") return text;
  let depth = 0;
  const newLine = (by: number): string => {
    depth += by;
    return `\n${"  ".repeat(Math.min(depth, MAX_INDENT))}`;
  };
  return text.replace(JSON_TOKEN, (token) => {
    if (token === "{" || token === "[") return token + newLine(1);
    if (token === "}" || token === "]") return newLine(-1) + token;
    if (token === ",") return token + newLine(0);
    return token === ":" ? ": " : token.trim();
  });
}

/** Some agents speak in JSON. Its escaped line breaks are shown as line breaks. */
function withLineBreaks(text: string): string {
  if (typeof tryParseJson(text) !== "object") return text;
  return text.replace(/\\./g, (pair) => (pair === "\\n" ? "\n" : pair));
}

function diffClass(line: string): string | undefined {
  if (/^(?:@@|diff |\+\+\+ |--- |\*\*\* )/.test(line)) return "hunk";
  return line.startsWith("+") ? "added" : line.startsWith("-") ? "removed" : undefined;
}

interface FoldedProps {
  text: string;
  kind: "prose" | "code" | "output" | "diff";
  /** How many lines show while it is folded. */
  lines: number;
  /** Keeps the end in view, where a test run has its verdict. */
  fromEnd?: boolean;
  /** What to highlight. A text that holds it is unfolded. */
  mark?: RegExp;
}

/** Set where the reader has asked to see every text whole. */
export const Unfolded = createContext(false);

/** A text as it is drawn when it is whole. */
export function drawnText(text: string, kind: FoldedProps["kind"]): string {
  const plain = plainText(kind === "prose" ? withLineBreaks(text) : text).trimEnd();
  return kind === "output" ? indented(plain) : plain;
}

/** Text from a trace, folded when it is long. */
export function Folded({ text, kind, lines, fromEnd, mark }: FoldedProps): VNode {
  const [choice, setChoice] = useState<{ isOpen: boolean; against: string }>();
  const isAllOpen = useContext(Unfolded);
  const button = useRef<HTMLButtonElement>(null);
  const { whole, brief, size } = useMemo(() => {
    const plain = drawnText(text, kind === "output" ? "code" : kind);
    const whole = drawnText(text, kind);
    const all = whole.split("\n");
    const room = lines * LINE_LENGTH;
    if (all.length <= lines + 2 && whole.length <= room + LINE_LENGTH) return { whole };
    const size = all.length > lines ? counted(all.length, "line") : counted(whole.length, "character");
    // A few lines of indented JSON say less than the same room filled.
    if (whole !== plain) return { whole, size, brief: plain.length > room ? `${plain.slice(0, room / 2)} …` : plain };
    const brief = fromEnd
      ? `… ${all.slice(-lines).join("\n").slice(-room)}`
      : `${all.slice(0, lines).join("\n").slice(0, room)} …`;
    return { whole, size, brief };
  }, [text, kind, lines, fromEnd]);
  // The reader's choice holds until the search, or the setting for all, changes.
  const against = `${isAllOpen} ${mark}`;
  const isOpen = choice?.against === against ? choice.isOpen : isAllOpen || Boolean(mark?.test(whole));
  useLayoutEffect(() => {
    if (choice && !choice.isOpen) button.current?.parentElement?.scrollIntoView({ block: "nearest" });
  }, [choice]);
  const shown = isOpen ? whole : (brief ?? whole);
  return (
    <div class="folded">
      <pre class={kind}>
        {kind === "diff"
          ? shown.split("\n").map((line, index) => (
              <span key={index} class={diffClass(line)}>
                {marked(`${line}\n`, mark)}
              </span>
            ))
          : marked(shown, mark)}
      </pre>
      {size && (
        <button
          ref={button}
          type="button"
          class="link"
          aria-expanded={isOpen}
          onClick={() => setChoice({ isOpen: !isOpen, against })}
        >
          {isOpen ? "Fold" : `Show all ${size}`}
        </button>
      )}
    </div>
  );
}
