import type { Call, Conversation } from "../../../conversation/conversation.js";
import { find, phraseOf } from "../../../conversation/text/passage.js";
import type { Window } from "../../../conversation/turns.js";
import type { DataRecord } from "../../../conversation/values/records.js";
import type { Feature } from "../../../stats/linear.js";
import { append, memo } from "../../../support/memo.js";
import type { Candidate } from "../candidates.js";

const windowsByCall = (): Map<Call, Window[]> => new Map();

/** Whether the conversation is about the result or the record that holds a candidate. */
export function focusOf(
  conversation: Conversation,
  candidates: readonly Candidate[],
): (candidate: Candidate) => Feature[] {
  const windows = conversation.derived(windowsByCall);
  const askedFor = new Map<DataRecord, Candidate[]>();
  for (const candidate of candidates) {
    if (!candidate.mentions.some(({ turn }) => turn.isUser)) continue;
    for (const { record } of candidate.cells) if (record.inResult) append(askedFor, record, candidate);
  }
  return (candidate) => {
    const features = new Set<string>();
    for (const { record, key, position } of candidate.cells) {
      if (!record.inResult || position !== undefined) continue;
      for (const window of memo(windows, record.call, () => windowsNaming(conversation, record.call)))
        features.add(`source-said@${window}`);
      if (askedFor.get(record)?.some((other) => other !== candidate)) features.add(`beside-asked ${record.key}.${key}`);
    }
    return [...features];
  };
}

/** The windows that name what a call looked up. */
function windowsNaming(conversation: Conversation, { records: { root } }: Call): Window[] {
  const [subject, ...others] = root.cells;
  if (!subject || others.length > 0) return [];
  const phrase = phraseOf(subject.id);
  return conversation.recentTurns
    .filter(({ passage, window }) => window !== "a2" && find(passage, phrase).length > 0)
    .map(({ window }) => window);
}
