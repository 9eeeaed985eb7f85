import type { Conversation } from "../../../conversation/conversation.js";
import type { Cell } from "../../../conversation/values/records.js";
import type { Candidate } from "../candidates.js";
import type { Pick } from "../picks.js";
import type { Slot } from "../slots.js";

/**
 * Whether a value has stood under the slot's own name, in a call or a result. These features name no field, so that
 * what one field shows serves a field that training hardly has.
 */
export function sameNameFeatures(
  conversation: Conversation,
  slot: Slot,
  picks: readonly Pick[],
  { cells }: Candidate,
): string[] {
  const features = new Set<string>();
  const last = picks.at(-1);
  const isPicked = ({ id }: Cell): boolean => picks.some((pick) => pick.slot.role === "single" && idOf(pick) === id);
  for (const { record, key } of cells) {
    const isSame = key === nameOf(slot);
    if (!record.inResult) {
      const { call } = record;
      const named = `named ${isSame ? "same" : "other"}`;
      const outcome = !call.accepted ? "refused" : call.leaves.length === 0 ? "empty" : "answered";
      features.add(`${named} in a call`);
      if (call === conversation.recentCalls[0]) features.add(`${named} in last call, ${outcome}`);
    } else if (isSame) {
      features.add("named same in a result");
      if (last && record.cells.some((cell) => cell.id === idOf(last) && cell.key === nameOf(last.slot)))
        features.add("named same beside the last pick");
      if (slot.field === undefined) continue;
      const holder = record.parent?.cells.some(isPicked) ? "this" : "another";
      features.add(`named ${record.key === slot.path.at(-1) ? "same" : "other"} list of ${holder} record`);
    }
  }
  return [...features];
}

function nameOf({ field, path }: Slot): string | undefined {
  return field ?? path.at(-1);
}

function idOf({ option }: Pick): string | undefined {
  return typeof option === "object" ? option.id : undefined;
}
