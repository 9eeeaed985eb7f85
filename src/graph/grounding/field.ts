import type { Conversation } from "../../conversation/conversation.js";
import type { Feature } from "../../stats/linear.js";
import { unique } from "../../support/collections.js";
import type { ToolSpec } from "../../trace/tools.js";
import type { Candidate } from "./candidates.js";
import { addExtremes } from "./features/amounts.js";
import { calendarFeatures } from "./features/calendar.js";
import { describe } from "./features/description.js";
import { focusOf } from "./features/focus.js";
import { historyOf, repeatsCall, wasAccepted } from "./features/history.js";
import { intentFeatures, placesOf } from "./features/intent.js";
import { linkFeatures } from "./features/links.js";
import { addMentionFeatures } from "./features/mentions.js";
import { sameNameFeatures } from "./features/names.js";
import { type Anchor, relateTo } from "./features/relations.js";
import { addRivalFeatures, type Rival } from "./features/rivals.js";
import { wordingOf } from "./features/wording.js";
import type { Pick } from "./picks.js";
import type { Slot } from "./slots.js";

/** What is to be chosen, and what has been. */
export interface Question {
  conversation: Conversation;
  tool: ToolSpec;
  slot: Slot;
  element: number;
  picks: readonly Pick[];
}

interface Entrant {
  candidate: Candidate;
  features: Feature[];
}

/** A candidate stands in the record that the call is about, is open, or was in a call that the tool accepted. */
const [BELONGS, OPEN, DEALT_WITH] = [0, 1, 2];

/**
 * The best placed candidates are in play, and described in full. The others are set aside with a few features of
 * their own: much talk of a value that is dealt with, or that belongs elsewhere, must not outweigh that fact.
 */
export function fieldOf(question: Question, candidates: readonly Candidate[]): { inPlay: Rival[]; aside: Entrant[] } {
  const { conversation, tool, slot } = question;
  const placed = place(question, candidates);
  const best = Math.min(...placed.map(({ tier }) => tier));
  const playing = placed.filter(({ tier }) => tier === best);
  const wording = wordingOf(
    conversation,
    playing.map(({ candidate }) => candidate),
  );
  const history = historyOf(conversation, tool, slot.profile, candidates);
  const focus = focusOf(conversation, candidates);
  const inPlay = playing.map(({ candidate, features }) => {
    const description = describe(conversation, candidate);
    const places = placesOf(conversation, candidate, description);
    features.push(
      `tier ${best}`,
      ...description.features,
      ...wording(candidate),
      ...history(candidate),
      ...focus(candidate),
      ...sameNameFeatures(conversation, slot, question.picks, candidate),
      ...calendarFeatures(conversation, candidate),
      ...intentFeatures(places, slot.senses),
      ...linkFeatures(conversation, candidate, description),
    );
    return { candidate, description, places, features };
  });
  addRivalFeatures(conversation, inPlay);
  addMentionFeatures(conversation.recentTurns, inPlay, slot.senses);
  const isTaken = ({ features }: Entrant): boolean => features.includes("taken");
  if (inPlay.some((rival) => !isTaken(rival) && rival.features.includes("said@a0") && !isAnchor(question, rival)))
    for (const { features } of inPlay.filter(isTaken)) features.push("taken, and another proposed");
  addExtremes(conversation, inPlay);
  const aside = placed
    .filter(({ tier, candidate }) => tier !== best && (tier === DEALT_WITH || candidate.mentions.length > 0))
    .map(({ candidate, tier, features }) => {
      const windows = unique(candidate.mentions.map(({ turn }) => `said@${turn.window}`));
      const names = [...windows, ...history(candidate), ...features].filter(
        (name) => typeof name === "string" && !name.includes("="),
      );
      return { candidate, features: [tier, ...names].map((name) => `aside ${name}`) };
    });
  return { inPlay, aside };
}

function isAnchor({ picks }: Question, { candidate }: Entrant): boolean {
  return picks.some(({ option }) => typeof option === "object" && option.id === candidate.id);
}

/** Relates each candidate to the picks so far. */
function place(question: Question, candidates: readonly Candidate[]): (Entrant & { tier: number })[] {
  const { tool, slot, picks } = question;
  const anchors = anchorsOf(question).map((anchor) => ({
    relate: relateTo(anchor),
    narrows: slot.role === "lead" || anchor.slot.role === "lead",
  }));
  const isSubject = picks.length === 0 && (tool.effect === "write" || tool.arguments.length === 1);
  const isLast = picks.length > 0 && picks.length === tool.arguments.length - 1 && slot.role === "single";
  const taken = picks.flatMap(({ slot: { key }, option }) =>
    key === slot.key && typeof option === "object" ? [option.id] : [],
  );
  return candidates.map((candidate) => {
    const features: Feature[] = [];
    // Where a list often takes values from outside the record, any that is spoken of is in play too.
    let belongs = slot.role === "lead" && !slot.profile.is_contained && candidate.mentions.length > 0;
    for (const { relate, narrows } of anchors) {
      const relation = relate(candidate);
      features.push(...relation.features);
      belongs ||= narrows && relation.belongs;
    }
    if (taken.includes(candidate.id)) features.push("taken");
    if (isLast && repeatsCall(candidate, picks, tool)) features.push("repeats-call");
    return {
      candidate,
      features,
      tier:
        isSubject && wasAccepted(candidate, tool) && !isAskedAgain(question, candidate)
          ? DEALT_WITH
          : belongs
            ? BELONGS
            : OPEN,
    };
  });
}

/** The user's last message names the value, and no call has answered that yet. */
function isAskedAgain({ conversation }: Question, { mentions, cells }: Candidate): boolean {
  const isAnswered = conversation.recentCalls.some(
    ({ at, records: { root } }) => at > conversation.lastUserAt && cells.some(({ record }) => record === root),
  );
  return mentions.some(({ turn }) => turn.window === "u0") && !isAnswered;
}

/** The picks that bear on a choice: every single value, and the rest of its own element. */
function anchorsOf({ slot, element, picks }: Question): Anchor[] {
  return picks.flatMap(({ slot: other, element: position, option }, order) => {
    const bears = other.role === "single" || (position === element && other.part === slot.part);
    return bears && typeof option === "object"
      ? [{ slot: other, candidate: option, label: other.key, isLatest: order === picks.length - 1 }]
      : [];
  });
}
