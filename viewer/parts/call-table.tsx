import type { VNode } from "preact";
import { leavesOf } from "../../src/conversation/values/leaves.js";
import { unique } from "../../src/support/collections.js";
import type { Json } from "../../src/support/json.js";
import type { ToolCall } from "../../src/trace/events.js";
import { Name } from "./basics.js";
import { contrast, describe } from "./traits.js";
import { type DrawLeaf, scalarText, Value } from "./value.js";

interface CallTableProps {
  headings: [expected: string, actual: string];
  expected: ToolCall | null;
  actual: ToolCall | null;
  /** The arguments that were judged to differ. Others may differ in ways that don't count, such as order. */
  differing: readonly string[];
  expectedLeaf?: DrawLeaf;
  actualLeaf?: DrawLeaf;
  /** The results of the run's calls, which may say what a value stands for. */
  outputs: readonly string[];
}

const UNEQUAL = (
  <span class="unequal" role="img" aria-label="differs">
    ≠&nbsp;
  </span>
);

function argumentOf(call: ToolCall | null, name: string): Json | undefined {
  return call && Object.hasOwn(call.arguments, name) ? call.arguments[name] : undefined;
}

/** The scalars in an argument of `call` that the same argument of `other` lacks. */
export function oddValues(name: string, call: ToolCall | null, other: ToolCall | null): string[] {
  const scalarsOf = (of: ToolCall | null): string[] =>
    leavesOf(argumentOf(of, name) ?? null).map(({ value }) => scalarText(value));
  const others = new Set(scalarsOf(other));
  return scalarsOf(call).filter((text) => !others.has(text));
}

/** Two calls side by side, an argument a line. */
export function CallTable(props: CallTableProps): VNode {
  const { headings, expected, actual, differing, expectedLeaf, actualLeaf, outputs } = props;
  const names = unique([expected, actual].flatMap((call) => Object.keys(call?.arguments ?? {})));
  const cells = (name: string): VNode[] => {
    const odd = differing.includes(name) ? [oddValues(name, expected, actual), oddValues(name, actual, expected)] : [];
    const [[wanted, ...moreWanted] = [], [given, ...moreGiven] = []] = odd;
    // With more than one on a side, it is not known which stands for which.
    const traits =
      wanted && given && moreWanted.length + moreGiven.length === 0 ? contrast([wanted, given], outputs) : undefined;
    return [expected, actual].map((call, side) => {
      const value = argumentOf(call, name);
      if (value === undefined)
        return (
          <td key={side} class="hint">
            {call && "not given"}
          </td>
        );
      const draw: DrawLeaf = (text, path) => {
        const drawn = [expectedLeaf, actualLeaf][side]?.(text, path) ?? text;
        if (!odd[side]?.includes(text)) return drawn;
        return (
          <>
            <strong class="odd">{drawn}</strong>
            {(traits?.[side] ?? describe(text, outputs)).map((trait) => (
              <small key={trait} class="trait">
                {trait}
              </small>
            ))}
          </>
        );
      };
      return (
        <td key={side}>
          <Value value={value} path={[name]} leaf={draw} />
        </td>
      );
    });
  };
  const isOtherTool = expected?.name !== actual?.name;
  return (
    <div class="scrolls">
      <table class="calls">
        <thead>
          <tr>
            <td />
            {headings.map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr class={isOtherTool ? "differs" : undefined}>
            <th>{isOtherTool && UNEQUAL}tool</th>
            {isOtherTool ? (
              [expected, actual].map((call, side) => (
                <td key={side}>{call ? <Name text={call.name} /> : <em>no call</em>}</td>
              ))
            ) : (
              <td colSpan={2}>
                <Name text={actual?.name ?? ""} />
              </td>
            )}
          </tr>
          {names.map((name) => (
            <tr key={name} class={differing.includes(name) ? "differs" : undefined}>
              <th>
                {differing.includes(name) && UNEQUAL}
                <Name text={name} />
              </th>
              {cells(name)}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
