import { isObject, type Json, type JsonObject } from "../../support/json.js";
import { append } from "../../support/memo.js";
import type { Conversation } from "../conversation.js";
import type { Call } from "../moments.js";
import { looksLikeId } from "./ids.js";
import { pathText, type Scalar } from "./leaves.js";

/** An object in a call. The arguments are the root, and the result hangs below them. */
export interface DataRecord {
  call: Call;
  inResult: boolean;
  parent: DataRecord | undefined;
  children: DataRecord[];
  /** Its own scalars, those in its lists of scalars too. */
  cells: Cell[];
  /** The name of the field that holds it. */
  key: string;
  /** The steps from its parent to it. */
  steps: (string | number)[];
  /** One of many in a list or a map, not a part of its parent. */
  isEntry: boolean;
}

/** One scalar of a record. */
export interface Cell {
  value: Scalar;
  /** The value as text: equal ids are equal values. */
  id: string;
  key: string;
  record: DataRecord;
  /** Its position, when it stands in a list of scalars. */
  position: number | undefined;
}

export interface CallRecords {
  root: DataRecord;
  byId: Map<string, Cell[]>;
  /** The cells of the result alone. */
  byKey: Map<string, Cell[]>;
}

/** The key of a scalar in a map whose keys are data, and the key under which the map's key is kept. */
const ENTRY_VALUE = "*";
const ENTRY_LABEL = "*label";
const MAX_DEPTH = 12;
const MAX_CELLS = 20_000;
const DATA_KEY = /\d{3}|@| \p{Lu}|^\d+$/u;
const TOKEN_IN_TEXT = /[#\w][\w@.-]{2,78}\w/g;

export function indexRecords(call: Call): CallRecords {
  const root = newRecord(call, undefined, false, "", [], false);
  const index: CallRecords = { root, byId: new Map(), byKey: new Map() };
  let room = MAX_CELLS;

  const addCell = (record: DataRecord, key: string, value: Scalar, position?: number): void => {
    const cell = { value, id: String(value), key, record, position };
    record.cells.push(cell);
    append(index.byId, cell.id, cell);
    if (record.inResult) append(index.byKey, key, cell);
    room--;
  };
  const addValue = (record: DataRecord, key: string, value: Json, steps: DataRecord["steps"], depth: number): void => {
    if (value === null || depth > MAX_DEPTH || room <= 0) return;
    const last = steps.at(-1);
    const position = typeof last === "number" ? last : undefined;
    if (typeof value !== "object") addCell(record, key, value, position);
    else if (Array.isArray(value)) {
      // A list in a list is a group, such as the legs of one route.
      const isGroup = position !== undefined;
      const group = isGroup ? newRecord(call, record, record.inResult, key, steps, true) : record;
      for (const [at, element] of value.entries())
        addValue(group, key, element, isGroup ? [at] : [...steps, at], depth + 1);
    } else if (Object.keys(value).some((name) => DATA_KEY.test(name))) {
      for (const [label, entry] of Object.entries(value)) {
        const child = newRecord(call, record, record.inResult, key, [...steps, label], true);
        addFields(child, isObject(entry) ? entry : { [ENTRY_VALUE]: entry }, depth);
        if (!child.cells.some(({ id }) => id === label)) addCell(child, ENTRY_LABEL, label);
      }
    } else addFields(newRecord(call, record, record.inResult, key, steps, position !== undefined), value, depth);
  };
  const addFields = (record: DataRecord, fields: JsonObject, depth: number): void => {
    for (const key in fields) {
      const value = fields[key] ?? null;
      if (typeof value === "object") addValue(record, key, value, [key], depth + 1);
      else addCell(record, key, value);
    }
  };

  addFields(root, call.arguments, 0);
  const result = call.value ?? null;
  const holder = newRecord(call, root, true, "", [], true);
  if (typeof result === "string" && result.includes(" ")) {
    for (const token of result.match(TOKEN_IN_TEXT) ?? [])
      if (looksLikeId(token)) addCell(holder, `(${call.name})`, token);
  } else addValue(holder, isObject(result) ? "" : `(${call.name})`, result, [], 0);
  return index;
}

function newRecord(
  call: Call,
  parent: DataRecord | undefined,
  inResult: boolean,
  key: string,
  steps: DataRecord["steps"],
  isEntry: boolean,
): DataRecord {
  const record = { call, inResult, parent, children: [], cells: [], key, steps, isEntry };
  parent?.children.push(record);
  return record;
}

/** Where a cell stands in its result or its arguments, such as `rows[2].id`. */
export function pathOf(cell: Cell): string {
  const isNamed = !cell.key.startsWith(ENTRY_VALUE) && !cell.key.startsWith("(");
  const path = [...(isNamed ? [cell.key] : []), ...(cell.position === undefined ? [] : [cell.position])];
  for (let record: DataRecord | undefined = cell.record; record; record = record.parent) path.unshift(...record.steps);
  return pathText(path);
}

/** Every place in recent calls that holds the value, the latest call first. */
export function cellsOf(conversation: Conversation, id: string): Cell[] {
  let cells: Cell[] = [];
  for (const byId of conversation.derived(recentCellsById)) {
    const own = byId.get(id);
    // Unlike `push`, this leaves no spare room, and the lab keeps very many of these lists.
    if (own) cells = cells.concat(own);
  }
  return cells;
}

function recentCellsById({ recentCalls }: Conversation): CallRecords["byId"][] {
  return recentCalls.map(({ records }) => records.byId);
}
