import type { Call, Conversation } from "../../../conversation/conversation.js";
import { byTarget, targetOf } from "../../../conversation/target.js";
import { effectOfName } from "../../../conversation/tools/effect.js";
import { sameCall } from "../../../conversation/values/match.js";
import type { Environment } from "../../../domains/environment.js";
import { groupBy, without } from "../../../support/collections.js";
import { isObject } from "../../../support/json.js";
import type { Gold, GoldAction } from "../../../trace/trace.js";
import { isOutage } from "../../tool-use/phrases.js";
import { effectiveDifferences, isIdentical, reorderedRecords } from "./differences.js";
import { asksForNoChange, lastingWrites } from "./net-effect.js";
import { replayBoth, startingState } from "./replay.js";

export interface Pair {
  expected: GoldAction;
  actual: Call;
}

/** The run's writes held against the task's, by their effect. */
export interface WriteMatch {
  matches: boolean;
  /** Every gold write, owed or not. */
  goldWrites: GoldAction[];
  /** Gold writes that the environment refuses, so that they are not owed. */
  refused: GoldAction[];
  /** Writes that equal a gold write, the order of their lists aside. */
  equal: Pair[];
  /** Owed, and not made. */
  missing: GoldAction[];
  /** Made, with a lasting effect, and not wanted. */
  surplus: Call[];
}

export function matchWrites(conversation: Conversation, gold: Gold, database?: Environment): WriteMatch {
  const { domain } = conversation;
  // One run says little of a tool whose name says nothing. If gold lists it, it is taken to matter.
  const goldWrites = withArguments(conversation, gold)
    .filter(({ name }) => (domain?.effectOf(name) ?? effectOfName(name) ?? "write") === "write")
    .map((action) => ({ ...action, target: targetOf(action) }));
  const goldTools = new Set(goldWrites.map(({ name }) => name));
  const made = conversation.calls.filter(
    ({ effect, accepted, name }) => accepted && (effect === "write" || goldTools.has(name)),
  );
  const agreed: WriteMatch = { matches: true, goldWrites, refused: [], equal: [], missing: [], surplus: [] };
  if (areIdentical(goldWrites, made)) return agreed;

  const knowsTools = [...goldWrites, ...made].every(({ name }) => domain?.effectOf(name));
  const start = knowsTools ? startingState(conversation, goldWrites, database) : undefined;
  const played = start && replayBoth(start, goldWrites, made);
  const replay = played?.faithful ? played : undefined;
  if (replay?.sameState && sameCalls(replay.untold.gold, replay.untold.made)) return agreed;

  const refused = replay?.refused ?? goldWrites.filter((write) => wasRefused(conversation, write));
  const owed = without(goldWrites, refused);
  const whole = pairEqual(conversation, owed, made);
  const lasting = whole.surplus.length > 0 ? pairEqual(conversation, owed, lastingWrites(conversation, made)) : whole;
  const { equal, missing, surplus } = lasting;
  const [owedOn, wereMade] = [byTarget(owed), new Set(whole.equal.map(({ expected }) => expected))];
  const stillMissing = missing.filter((write) => !isSpared(conversation, write, owedOn(write), wereMade.has(write)));
  const inOrder = equal.every(({ expected, actual }) => reorderedRecords(expected, actual.event).length === 0);
  const matches = !replay && inOrder && stillMissing.length + surplus.length === 0;
  return { matches, goldWrites, refused, equal, missing: stillMissing, surplus };
}

/** An expected call that gives no arguments takes those of the run's own call. */
export function withArguments({ calls }: Conversation, { actions }: Gold): GoldAction[] {
  const unclaimed = groupBy(
    calls.filter(({ accepted }) => accepted),
    ({ name }) => name,
  );
  return actions.map((action) => {
    const own = Object.keys(action.arguments).length === 0 && unclaimed.get(action.name)?.shift();
    return own ? { ...action, arguments: own.arguments } : action;
  });
}

/** The same calls, in the same order on each record. */
function areIdentical(goldWrites: readonly GoldAction[], made: readonly Call[]): boolean {
  const leftOn = byTarget(goldWrites);
  const isNext = (call: Call): boolean => {
    const write = leftOn(call).shift();
    return write !== undefined && (isIdentical(write, call) || (hasOnePlainList(write) && sameCall(write, call)));
  };
  return made.length === goldWrites.length && made.every(isNext);
}

/** The order of a list can matter only beside another list, or when it holds records. */
function hasOnePlainList(write: GoldAction): boolean {
  const lists = Object.values(write.arguments).filter(Array.isArray);
  return lists.length === 1 && !lists.flat().some(isObject);
}

function pairEqual(
  conversation: Conversation,
  owed: readonly GoldAction[],
  made: readonly Call[],
): Pick<WriteMatch, "equal" | "missing" | "surplus"> {
  const leftOn = byTarget(made);
  const equal: Pair[] = [];
  const missing = owed.filter((expected) => {
    const left = leftOn(expected);
    const index = left.findIndex(
      (actual) =>
        actual.event.name === expected.name &&
        (isIdentical(expected, actual.event) || effectiveDifferences(conversation, expected, actual).length === 0),
    );
    if (index >= 0) equal.push({ expected, actual: left.splice(index, 1)[0] as Call });
    return index < 0;
  });
  return {
    equal,
    missing,
    surplus: without(
      made,
      equal.map(({ actual }) => actual),
    ),
  };
}

/** A gold write is not owed when it changes nothing, or when it is part of a back and forth that the run made too. */
function isSpared(conversation: Conversation, write: GoldAction, owed: GoldAction[], wasMade: boolean): boolean {
  const alike = owed.filter((other) => other.name === write.name);
  if (alike.length === 1) return asksForNoChange(conversation, write);
  const final = conversation.callsOn(write).findLast(({ accepted, name }) => accepted && name === write.name);
  return wasMade && (alike.at(-1) !== write || (final !== undefined && sameCall(write, final.event)));
}

/** Whether the run made this very call and was refused, before it had changed anything that could be the reason. */
function wasRefused(conversation: Conversation, write: GoldAction): boolean {
  const tries = conversation.callsOn(write).filter((call) => call.effect === "write" && sameCall(write, call));
  const firstChange = conversation.writes.find(({ accepted }) => accepted)?.at ?? Number.POSITIVE_INFINITY;
  return (
    tries.some((call) => call.at < firstChange && call.event.result?.isError && !isOutage(call)) &&
    !tries.some(({ accepted }) => accepted)
  );
}

function sameCalls(gold: GoldAction[], made: Call[]): boolean {
  const madeOn = byTarget(made);
  return gold.length === made.length && gold.every((write) => madeOn(write).some((call) => sameCall(write, call)));
}
