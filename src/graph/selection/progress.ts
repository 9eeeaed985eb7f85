import type { Call } from "../../conversation/conversation.js";
import { factsOf, type ShownId } from "./call-facts.js";
import type { Wording } from "./tokens.js";

const LONG_NUMBER = /\d{3}/;

/**
 * Whether an agent goes on searching depends on several facts at once: what its last call was made for, whether that
 * found what the user spoke of, and what is left to try.
 */
export function progressOf(
  calls: readonly Call[],
  used: ReadonlySet<string>,
  request: Wording,
  earlierWords: ReadonlySet<string>,
): string[] {
  const last = calls.at(-1);
  if (!last) return [];
  const { given, ids } = factsOf(last);
  const shown: ShownId[] = [];
  for (const call of calls.slice(0, -1)) for (const id of factsOf(call).ids) shown.push(id);
  const source = shown.find(({ token }) => given.includes(token))?.source;
  const others = shown.filter((id) => id.source === source && !used.has(id.token));
  const isAsked = (token: string): boolean => request.values.has(token);
  const isDescribed = ({ title }: ShownId): boolean => {
    const noun = title.at(-1);
    return noun !== undefined && (earlierWords.has(noun) || request.words.includes(noun));
  };
  const isNew = (token: string): boolean =>
    LONG_NUMBER.test(token) && !used.has(token) && ![shown, ids].some((all) => all.some((id) => id.token === token));

  const origin = firstTrue({ asked: given.some(isAsked), chosen: source !== undefined });
  const found = firstTrue({ now: ids.some(isDescribed), earlier: shown.some(isDescribed) });
  const left = firstTrue({
    asked: others.some(({ token }) => isAsked(token)),
    described: others.some(isDescribed),
    some: others.length > 0,
  });
  return [
    `${last.name} value ${origin}, left ${left}`,
    `${last.name} found ${found}, left ${left}`,
    `${last.name} ${last.accepted ? "ok" : "failed"}, new value ${[...request.values].some(isNew)}`,
  ];
}

function firstTrue(facts: Record<string, boolean>): string {
  return Object.keys(facts).find((name) => facts[name]) ?? "none";
}
