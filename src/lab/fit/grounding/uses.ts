import type { Conversation } from "../../../conversation/conversation.js";
import { conversationOf } from "../../../conversation/conversation.js";
import { type NamePart, namePartAt } from "../../../conversation/text/names.js";
import { find, phraseOf } from "../../../conversation/text/passage.js";
import type { Scalar } from "../../../conversation/values/leaves.js";
import { cellsOf } from "../../../conversation/values/records.js";
import { shapeOf } from "../../../conversation/values/shape.js";
import { valuesAt } from "../../../graph/grounding/call-values.js";
import { partsOf, type Slot } from "../../../graph/grounding/slots.js";
import { unique } from "../../../support/collections.js";
import { memo } from "../../../support/memo.js";
import { type CallEvent, succeeded } from "../../../trace/events.js";
import type { ToolRegistry } from "../../../trace/tools.js";
import type { Row } from "../../rows.js";

/** One value that an agent put in a slot. */
export interface Use {
  task: string;
  value: Scalar;
  shape: string;
  /** The fields of earlier results that held it. */
  keys: string[];
  isAccepted: boolean;
  /** The user, the instructions or a result had the value before the agent did. */
  wasTold: boolean;
  /** It stands in a result about another of the call's values. Undefined where there is no such result. */
  isContained: boolean | undefined;
  /** How many calls back the value first appeared. */
  age: number;
  namePart: NamePart | undefined;
}

/** All that training shows of one field, in whichever tools have it. */
export interface FieldUses {
  key: string;
  uses: Use[];
  /** How often a call could have given it. */
  chances: number;
  /** `scalar`: an argument or a field of one. `element`: in a list of scalars. `column`: in a list of objects. */
  place: "scalar" | "element" | "column";
  isLookedUpBy: boolean;
}

const NOTHING_KNOWN = { fields: {}, senses: {} };

const usesByCall = new WeakMap<CallEvent, { row: Row; bySlot: Map<string, (Use | undefined)[]> }>();

export function usesByField(rows: readonly Row[], registry: ToolRegistry): FieldUses[] {
  const fields = new Map<string, FieldUses>();
  const tools = new Map(
    registry.tools.map((tool) => [tool.name, { tool, slots: partsOf(tool, NOTHING_KNOWN).flat() }]),
  );
  for (const row of rows) {
    for (const call of row.calls) {
      const { tool, slots = [] } = tools.get(call.name) ?? {};
      if (usesByCall.get(call)?.row !== row) usesByCall.set(call, { row, bySlot: new Map() });
      const known = usesByCall.get(call)?.bySlot ?? new Map();
      for (const slot of slots) {
        if (row.wrongArguments?.includes(slot.path[0] as string)) continue;
        const { key } = slot;
        const place = slot.role === "single" ? "scalar" : slot.field === undefined ? "element" : "column";
        const field = memo(fields, key, (): FieldUses => ({ key, uses: [], chances: 0, place, isLookedUpBy: false }));
        field.isLookedUpBy ||= tool?.effect === "read";
        for (const use of memo(known, slot.signature, () => usesIn(row, call, slot))) {
          field.chances++;
          if (use) field.uses.push(use);
        }
      }
    }
  }
  return [...fields.values()].filter(({ uses }) => uses.length > 0);
}

function usesIn(row: Row, call: CallEvent, slot: Slot): (Use | undefined)[] {
  const conversation = conversationOf(row.context);
  const given = Object.values(call.arguments);
  const subjects = conversation.recentCalls.filter(
    ({ records: { root } }) => root.cells.length === 1 && root.cells.some(({ value }) => given.includes(value)),
  );
  return valuesAt(call.arguments, slot).map((value) => {
    if (typeof value === "object") return undefined;
    const id = String(value);
    return {
      task: row.taskId,
      value,
      shape: shapeOf(value),
      keys: unique(cellsOf(conversation, id).flatMap(({ record, key }) => (record.inResult ? [key] : []))),
      isAccepted: succeeded(call),
      wasTold: wasTold(conversation, id),
      isContained: subjects.length === 0 ? undefined : subjects.some(({ records }) => records.byId.has(id)),
      age: conversation.recentCalls.findLastIndex(({ records }) => records.byId.has(id)),
      namePart: shapeOf(value) === "name" ? namePartOf(conversation, id) : undefined,
    };
  });
}

function wasTold({ recentTurns: turns, recentCalls: calls }: Conversation, id: string): boolean {
  const phrase = phraseOf(id);
  const said = turns.findLast(({ passage }) => find(passage, phrase).length > 0);
  const held = calls.findLast(({ records }) => records.byId.has(id));
  if (held && (!said || held.at < said.at)) return held.records.byId.get(id)?.[0]?.record.inResult ?? false;
  return said !== undefined && said.passage.event.role !== "assistant";
}

function namePartOf({ recentTurns: turns }: Conversation, name: string): NamePart | undefined {
  const places = turns.flatMap(({ passage, isUser }) =>
    isUser ? find(passage, phraseOf(name)).map((start) => ({ passage, start })) : [],
  );
  return places.map(({ passage, start }) => namePartAt(passage, start)).find(Boolean);
}
