import type { Call, Conversation } from "../../../conversation/conversation.js";
import * as english from "../../../conversation/languages/english-words.js";
import { find, phraseOf } from "../../../conversation/text/passage.js";
import type { Cell, DataRecord } from "../../../conversation/values/records.js";
import { shapeOf } from "../../../conversation/values/shape.js";
import type { ToolSpec } from "../../../trace/tools.js";
import type { Candidate } from "../candidates.js";
import type { FieldProfile } from "../schema.js";

const LATEST = english.LATEST.map(phraseOf);
const MAX_STATES = 2;
const STATE = /^[a-z][a-z_ ()]{1,30}$/;

/** Which results hold each candidate, and what earlier calls did with it. */
export function historyOf(
  conversation: Conversation,
  tool: ToolSpec,
  { shapes, aliases, prefix = "" }: FieldProfile,
  candidates: readonly Candidate[],
): (candidate: Candidate) => string[] {
  const hasCodes = Object.keys(aliases).length > 0;
  const lastCall = conversation.recentCalls[0];
  const isUsed = ({ cells }: Candidate): boolean =>
    cells.some(({ record }) => !record.inResult && record.call.name === tool.name);
  const wantsLatest = conversation.recentTurns.some(
    ({ isUser, passage }) => isUser && LATEST.some((phrase) => find(passage, phrase).length > 0),
  );
  const asked = conversation.recentCalls
    .filter(({ name }) => name === tool.name)
    .map(({ records: { root } }) => root.cells.map(({ id }) => id));
  const sources = new Set<Call>();
  for (const { cells } of candidates) for (const { record } of cells) if (record.inResult) sources.add(record.call);
  const nearestSource = conversation.recentCalls.find((call) => sources.has(call));
  const used = new Set(candidates.filter(isUsed).map(({ id }) => id));

  return (candidate) => {
    const features = new Set<string>([
      candidate.isKnown
        ? "known"
        : shapes.includes(shapeOf(candidate.value)) && candidate.id.startsWith(prefix)
          ? `shape ${shapeOf(candidate.value)}`
          : "odd-shape",
    ]);
    if (candidate.isKnown) features.add(`known ${candidate.id}`);
    if (hasCodes && !Object.hasOwn(aliases, candidate.id)) features.add("unlisted-code");
    if (!used.has(candidate.id)) features.add("unused");
    let states = 0;
    for (const cell of candidate.cells) {
      const { call, inResult, key } = cell.record;
      const when = call.at > conversation.lastUserAt ? "just" : "once";
      if (!inResult) {
        const outcome = call.accepted ? "sent" : "refused";
        features.add(call.name === tool.name ? `${when} ${outcome} here as ${cell.key}` : `${outcome} by ${call.name}`);
        features.add(`${when} ${outcome} ${call.name === tool.name ? "here" : "elsewhere"}`);
        if (call === lastCall) features.add(`last ${outcome}`);
        continue;
      }
      features.add("in-result").add(`at ${key}.${cell.key}`).add(`${when} from ${call.name}`);
      if (call === nearestSource) features.add("in-nearest-result");
      if (call === lastCall) features.add("in-last-result");
      if (cell.position !== undefined) for (const feature of turnInList(cell, used, wantsLatest)) features.add(feature);
      else if (tool.effect === "read" && tool.arguments.length > 1) features.add(turnOfEntry(cell.record, asked));
      else if (tool.effect === "read" && used.size > 0)
        for (const feature of turnAmongEntries(cell, used)) features.add(feature);
      if (cell.position === undefined && states < MAX_STATES && cell.record.cells.length > 1) {
        for (const feature of statesOf(cell, states++ === 0 ? "is" : "was")) features.add(feature);
      }
    }
    return [...features];
  };
}

/** Agents work through a list of ids from one end. */
function turnInList(cell: Cell, used: ReadonlySet<string>, wantsLatest: boolean): string[] {
  const list = cell.record.cells.filter(({ key }) => key === cell.key);
  const open = list.filter(({ id }) => !used.has(id));
  const position = list.indexOf(cell);
  const features: string[] = [];
  if (open[0] === cell) features.push("first-open", open.length === list.length ? "first-of-all" : "first-left");
  if (open.at(-1) === cell) features.push(wantsLatest ? "last-open and latest asked" : "last-open");
  if (used.has(list[position - 1]?.id ?? "") && !used.has(cell.id)) features.push("after-used");
  if (used.has(list[position + 1]?.id ?? "") && !used.has(cell.id)) features.push("before-used");
  return features;
}

/** They work through a list of records in the same way, by one id of each. */
function turnAmongEntries({ record, key }: Cell, used: ReadonlySet<string>): string[] {
  const entries = record.isEntry ? (record.parent?.children.filter((other) => other.key === record.key) ?? []) : [];
  const isUsed = ({ cells }: DataRecord): boolean => cells.some((cell) => cell.key === key && used.has(cell.id));
  const earlier = entries.slice(0, Math.max(0, entries.indexOf(record)));
  if (!entries.some(isUsed)) return [];
  return ["beside-used", ...(earlier.length > 0 && earlier.every(isUsed) ? ["first-open entry"] : [])];
}

/** Flags and status words beside the value, such as `available=true`. */
function statesOf(cell: Cell, label: string): string[] {
  return cell.record.cells
    .filter((other) => other !== cell && other.position === undefined && STATE.test(other.id))
    .map(({ key, id }) => `${label} ${key}=${id}`);
}

/** Whether the tool has already accepted a call with this value. */
export function wasAccepted({ cells }: Candidate, tool: ToolSpec): boolean {
  return cells.some(({ record: { inResult, call } }) => !inResult && call.name === tool.name && call.accepted);
}

/** Agents also work through a list of records, with one lookup made of each record's fields. */
function turnOfEntry(record: DataRecord, asked: readonly string[][]): string {
  const isAsked = ({ cells }: DataRecord): boolean =>
    asked.some((ids) => ids.every((id) => cells.some((cell) => cell.id === id)));
  if (!record.isEntry || record.key.startsWith("(")) return "no-entry";
  if (isAsked(record)) return "entry-asked";
  return record.parent?.children.find((other) => other.key === record.key && !isAsked(other)) === record
    ? "first-open entry"
    : "later entry";
}

/** Whether the value would complete a call that was already made. */
export function repeatsCall(
  { cells }: Candidate,
  picks: readonly { option: Candidate | string }[],
  tool: ToolSpec,
): boolean {
  return cells.some(
    ({ record }) =>
      !record.inResult &&
      record.call.name === tool.name &&
      picks.every(({ option }) => typeof option === "string" || record.cells.some(({ id }) => id === option.id)),
  );
}
