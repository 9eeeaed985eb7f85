import { contentOf } from "./consent/moves.js";
import { holds, phrases, plainText, spaced, without } from "./languages/phrases.js";
import type { Message } from "./moments.js";
import { sentencesOf } from "./text/sentences.js";
import { spokenText } from "./values/mentions.js";

/** What an agent's message tells the user of its work. */
export interface Report {
  /** The sentences that say that something has been done, in plain words. */
  claims: string[];
  /** It also says that something went wrong, or is still to be done. */
  admitsTrouble: boolean;
  /** In whatever words, it leaves the user to think that all went well: it denies, asks and promises nothing. */
  soundsDone: boolean;
}

const MAX_LENGTH = 4000;

export function reportOf({ event }: Message): Report {
  const sentences = sentencesOf(plainText(spokenText(event).slice(0, MAX_LENGTH)));
  const statements = sentences.filter((sentence) => !sentence.trimEnd().endsWith("?"));
  const claims = statements.filter(claimsSuccess).map(spaced);
  // Most messages claim nothing, and are asked no more.
  return {
    claims,
    get admitsTrouble(): boolean {
      return statements.some((sentence) => holds(without(spaced(sentence), "harmless"), "notDone"));
    },
    get soundsDone(): boolean {
      return !this.admitsTrouble && (claims.length > 0 || isSettled(sentences));
    },
  };
}

function isSettled(sentences: readonly string[]): boolean {
  const told = sentences.filter((sentence) => !holds(spaced(sentence), "closing"));
  return told.some((sentence) => contentOf(spaced(sentence)).length > 1) && !told.some(leavesOpen);
}

function leavesOpen(sentence: string): boolean {
  const words = without(spaced(sentence), "harmless");
  return sentence.includes("?") || holds(words, "negation") || holds(words, "goesOn") || holds(words, "looked");
}

/** A claim is known by its grammar, such as a perfect tense, so the verb can be any. */
function claimsSuccess(sentence: string): boolean {
  for (const clause of sentence.split(/[,;:—–]| - /).map(spaced)) {
    const pending = clause.search(phrases("notYet"));
    const stated = pending < 0 ? clause : clause.slice(0, pending).trim();
    const isDone = stated.match(phrases("done"))?.some((phrase) => !holds(phrase, "looked")) ?? false;
    if ((isDone || pending >= 0) && !holds(without(stated, "harmless", "done"), "negation")) return isDone;
  }
  return false;
}
