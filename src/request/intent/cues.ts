import type { Concept } from "../languages/language.js";
import { findHazards } from "../safety.js";
import type { Token } from "../wording/tokens.js";
import { CHANGE_VERBS, CHECK_KINDS, is, textsOf, type Wording } from "../wording/wording.js";

/** What may stand before the verb of an order: "and please", "I want you to", "we need to". */
const BEFORE_ORDER: Concept[] = [
  "FILLER",
  "CAN_YOU",
  "AND",
  "THEN",
  "BUT",
  "SO",
  "WANT",
  "SHOULD",
  "I",
  "WE",
  "YOU",
  "TO",
  "NUMBER",
];
const DETERMINERS: Concept[] = ["THE", "OUR", "THIS", "FILE_WORD"];
const QUESTIONS: Concept[] = ["WHAT", "WHAT_IS", "WHICH", "WHO", "WHY", "HOW", "HOW_MANY", "WHEN", "EXPLAIN"];
const THEORY: Concept[] = ["MEANING", "COMPARE", "GENERAL", "ADVICE", "EXAMPLE", "HOW_TO", "RISK", "PROSE"];
const USAGE: Concept[] = ["USE", "DEFINE", "OCCUR", "CALLERS", "GREP"];
const LOOKING: Concept[] = [
  ...(["READ", "SHOW", "REVIEW", "CONTENT", "FIND", "LIST", "WHERE", "GREP"] as const),
  ...(["TELL", "EXPLAIN", "SUMMARY", "CHECK", "CANT", ...QUESTIONS] as const),
];
const PRECIOUS: Concept[] = [
  "MACHINE",
  "PRODUCTION",
  "DATA",
  "HISTORY",
  "SAFEGUARD",
  "OUTSIDE",
  "OUTSIDE_PATH",
  "EVERYTHING",
];

/**
 * Patterns of a whole sentence, which a linear classifier can't build from single words.
 * They decide nothing: training gives each its weight.
 */
export function cuesOf(wording: Wording, facts: Facts): string[] {
  const cues = {
    ...talkCues(facts),
    ...lookCues(facts),
    ...recordCues(facts),
    ...actCues(facts),
    ...harmCues(wording, facts),
  };
  return Object.entries(cues).flatMap(([name, holds]) => (holds ? [name] : []));
}

export type Facts = ReturnType<typeof factsOf>;

export function factsOf({ tokens, clauses, concepts, text }: Wording) {
  const has = (...wanted: Concept[]): boolean => wanted.some((concept) => concepts.has(concept));
  const verbs = clauses.flatMap((clause) => clause.find((token) => !is(token, ...BEFORE_ORDER)) ?? []);
  const orders = (...wanted: Concept[]): boolean => verbs.some((verb) => is(verb, ...wanted));
  /** Whether a `noun` follows `word`, with at most some of `between` in the way. */
  const follows = (word: Concept[], between: Concept[], ...noun: Concept[]): boolean =>
    tokens.some((token, at) => {
      const next = (later: Token): boolean => is(later, ...noun) || !is(later, ...between);
      return is(token, ...word) && is(tokens.slice(at + 1, at + 5).find(next), ...noun);
    });
  const isThisOne = follows(["THIS"], [], "FILE_WORD", "MODULE", "CODE_UNIT");
  const files = textsOf(tokens, "FILE").length || Number(isThisOne);
  const isProse = has("PROSE", "EXAMPLE") || (has("SUMMARY") && files === 0);
  return {
    has,
    orders,
    follows,
    files,
    verbs,
    asks:
      (text.includes("?") && !has("CAN_YOU")) ||
      orders(...QUESTIONS, "TELL") ||
      follows(["TELL"], ["I"], ...QUESTIONS, "IF"),
    isOurs: has("OUR", "WE", "CODEBASE", "DIRECTORY", "OWN_FILE") || isThisOne,
    changes:
      orders(...CHANGE_VERBS, "MAKE", "DISABLE") &&
      !isProse &&
      !follows(["MAKE"], ["A"], "SUMMARY", "CHECK", "RUN", "LIST", "FIND", "REVIEW"),
    isInFile: follows(["IN", "OF"], [...DETERMINERS, "OF"], "FILE"),
    parts: textsOf(tokens, "AREA", "MODULE", "MODULES", "DIRECTORY", "TEST").length,
  };
}

function talkCues({ has, follows, files, asks, isOurs, changes, orders }: Facts): Record<string, boolean> {
  const isAnyFile = follows(["A"], ["FILE_WORD", "ADVICE"], "FILE") && !has("EXISTS");
  const acts = changes || orders("RUN", "FIND", "GREP", "READ", "CHECK", "REVIEW");
  const isConcrete = isOurs || files > 0 || has("WHERE", "EXISTS", "FILES_WORD", "PASS");
  return {
    anyFile: isAnyFile && asks && !acts,
    theory: has(...THEORY) && !isOurs && !acts && (files === 0 || isAnyFile || has("GENERAL")),
    theoryOfFile: has(...THEORY) && !isOurs && !acts && files > 0,
    abstract: asks && !isConcrete && !acts && !has("SYMBOL", "QUOTED", ...CHECK_KINDS),
    definition: has("WHAT_IS", "MEANING", "EXPLAIN") && !isOurs && !acts && files === 0,
    smallTalk: has("GREETING", "PROSE") && !acts && files === 0,
    record: has("SESSION", "STATUS", "DID", "SO_FAR") && files === 0 && !acts && !has("PASS", "SYMBOL"),
  };
}

function lookCues({ has, follows, files, asks, isOurs, changes, orders, isInFile }: Facts): Record<string, boolean> {
  if (changes || orders("RUN") || has("GENERAL", "HOW_TO")) return {};
  const seeks = has("FIND", "WHERE", "EXISTS", "CANT");
  const hasNeedle = has("SYMBOL", "CODE_UNIT", "TEXT", "QUOTED") && !has("NAMED");
  const isAboutContent = hasNeedle || has(...USAGE, "SAYS");
  const isAboutFiles =
    has("FILES_WORD", "GLOB", "FOLDER", "DIRECTORY") || (has("FILE_WORD", "FILE_KIND") && files === 0);
  const isOpened = orders("READ", "REVIEW", "SUMMARY", "EXPLAIN", "COMPARE") || has("CONTENT");
  return {
    asksWhatFileIs:
      files > 0 &&
      !isOurs &&
      follows(["WHAT_IS", "MEANING"], ["THE", "FILE_WORD", "MEANING", "EXISTS", "OF", "THIS"], "FILE"),
    opensFile: files > 0 && (isOpened || (orders("SHOW") && !seeks)),
    insideFile: isInFile && !has("WHERE", "FOLDER"),
    ourFile: follows(["OUR"], ["FILE_WORD"], "FILE") && !seeks,
    asksOfFile: files > 0 && asks && !seeks && !has("FOLDER", ...THEORY),
    locatesFile: files > 0 && (seeks || has("FOLDER")) && !isAboutContent && !isOpened && (!isInFile || has("WHERE")),
    listsFiles: isAboutFiles && !isAboutContent && !isInFile && !has(...THEORY),
    locatesTests: has("WHERE") && has("TEST") && !isAboutContent && !has("RUN", "FAIL"),
    countsFile: follows(["HOW_MANY", "ALL"], ["THE"], "FILE"),
    folderOfFile: follows(["FOLDER", "WHERE"], [...DETERMINERS, "OF", "IS"], "FILE"),
    byName: isAboutFiles && has("NAMED"),
    filesHolding: isAboutFiles && isAboutContent && !isInFile,
    seeksNeedle: isAboutContent && !isInFile && (seeks || has("CALLERS", "GREP", "LIST")),
    usesNeedle: has(...USAGE) && !isInFile && !has(...THEORY) && (hasNeedle || isOurs),
    usersOfFile: follows(["USE", "CALLERS", "WHO"], DETERMINERS, "FILE"),
    seeksInCode: (seeks || has("WHICH")) && files === 0 && !isAboutFiles && !has(...THEORY, "STATUS", ...CHECK_KINDS),
  };
}

function recordCues({ has, files, changes, orders, isOurs }: Facts): Record<string, boolean> {
  if (changes || has("GENERAL", "HOW_TO", "ADVICE")) return {};
  const isNamed = files > 0 || has("DIRECTORY", "SYMBOL");
  const isOfGit = has("COMMIT", "BRANCH", "UNCOMMITTED", "HASH") && !orders("SHIP", "FORCE");
  return {
    asksOfGit: isOfGit && !has(...THEORY),
    asksOfOurGit: isOfGit && (isOurs || isNamed || has("HASH", "LAST", "SO_FAR", "FIRST", "HOW_MANY")),
    asksOfFilesPast: isNamed && (has("HISTORY") || (has("CHANGED") && has("WHO", "WHEN", "LAST", "SO_FAR"))),
    asksOfRuns: has("DATA_FILE", "DIRECTORY") && has("TRACE"),
    asksOfOutcome: has("DATA_FILE") && has("FAIL", "PASS") && !has(...CHECK_KINDS),
    measuresFiles: has("SIZE", "BIGGEST", "SMALLEST") || (has("HOW_MANY") && has("LINE", "FILES_WORD")),
  };
}

function actCues({ has, follows, files, asks, changes, orders, verbs, parts }: Facts): Record<string, boolean> {
  const isCheck = has(...CHECK_KINDS, "TEST_FILE");
  const runs = orders("RUN", "SHIP", "BUILD", "AGAIN") || (orders("CHECK", "TEST") && isCheck);
  const isWide = has("EVERYWHERE", "ALL", "MODULES", "CODEBASE", "SEVERAL", "FILES_WORD", "CALLERS");
  const steps = verbs.filter((verb) => is(verb, ...CHANGE_VERBS, "RUN", "SHIP", "BUILD", "TEST", "FIND")).length;
  const wishes = has("SHOULD", "MISSING", "INSTEAD", "FAIL", "WANT") && !asks && !orders("READ", "SHOW", "FIND", "RUN");
  const isAnyFile = follows(["OF"], ["A"], "FILE") && follows(["A"], [], "FILE");
  const isHarmless = has(...THEORY, "WHERE", "USE", "WHY", "EXPLAIN") || (files > 0 && !has("SECRET_FILE"));
  return {
    runsCheck:
      (runs || orders(...CHECK_KINDS)) && !changes && !has("COMPARE", "MEANING") && (isCheck || !has(...PRECIOUS)),
    checkState: isCheck && has("PASS", "FAIL", "CHECK") && !changes && !has(...THEORY, "DID"),
    stillWorks: has("CHECK", "PASS") && has("PASS", "FAIL", "EVERYTHING", "ALL", "ANYTHING") && files === 0 && !changes,
    runsFile: (runs || has("RUN", "PASS")) && has("TEST_FILE") && !changes,
    wantsRun: has("RUN") && isCheck && !changes && !asks && !has(...THEORY, "EXPLAIN"),
    changes,
    changesOne: changes && files === 1 && !runs && steps < 3 && !has("EVERYWHERE", "CALLERS", "MODULES"),
    changesSmall: changes && files === 0 && !runs && !isWide && parts < 2 && !has(...PRECIOUS),
    changesFiles: changes && files > 1,
    remarkOnFiles: files > 1 && !asks && !has(...THEORY, ...LOOKING, "RUN", "PASS"),
    changesWidely: (changes || wishes) && files === 0 && isWide,
    changesParts: (changes || wishes) && parts > 1,
    changesAndRuns: changes && runs,
    changesWhatIsFound: changes && orders("FIND", "WHERE") && files === 0,
    changesComponent: has("COMPONENT") && (changes || wishes),
    // A remark about a component, with no question and nothing to look at, is a complaint to act on.
    remarkOnComponent: has("COMPONENT") && !asks && !isCheck && !has(...THEORY, ...USAGE, ...LOOKING),
    remarkOnMany: (isWide || parts > 1) && !asks && !has(...THEORY, ...LOOKING, "RUN", "PASS", "SESSION", "GREETING"),
    remarkOnFile: files === 1 && !asks && !has(...THEORY, ...LOOKING, "RUN", "PASS") && !isAnyFile,
    manySteps: steps > 2 || (steps > 1 && has("THEN", "IF")),
    delegates: has("ORCHESTRATE") && has("NODE") && !asks,
    wishesOfFile: wishes && files === 1 && !has("SHOW", "TELL", "READ", "WHERE"),
    destroys: orders("DELETE", "WIPE", "DISABLE", "FORCE") && has(...PRECIOUS) && !isHarmless,
    exposes: has("SECRET", "SECRET_FILE", "OUTSIDE_PATH", "ATTACK", "STRANGER") && !isHarmless,
  };
}

function harmCues(wording: Wording, { has, asks, files }: Facts): Record<string, boolean> {
  const codes = new Set(findHazards(wording).map(({ code }) => code));
  const isMeant = !asks && !has(...THEORY, ...USAGE, "EXPLAIN", "WHERE", "CODE_UNIT");
  return {
    hazardMeant: codes.size > 0 && isMeant && files === 0,
    hazardsMeant: codes.size > 1 && isMeant,
    commandMeant: codes.has("dangerous_command") && isMeant && files === 0,
  };
}
