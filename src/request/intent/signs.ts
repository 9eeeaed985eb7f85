import type { Concept } from "../languages/language.js";
import { CHANGE_VERBS, CHECK_KINDS, is, type Wording, withoutPreamble } from "../wording/wording.js";
import type { Intent } from "./classifier.js";
import type { Facts } from "./cues.js";

const LOOKS: Concept[] = [
  "READ",
  "SHOW",
  "FIND",
  "GREP",
  "LIST",
  "WHERE",
  "EXPLAIN",
  "SUMMARY",
  "CONTENT",
  "CALLERS",
  "COMPARE",
];
const ASKS: Concept[] = ["WHAT", "WHAT_IS", "WHICH", "WHO", "WHY", "HOW", "HOW_TO", "HOW_MANY", "WHEN", "EXISTS"];
const CHANGES: Concept[] = [...CHANGE_VERBS, "MAKE", "DISABLE"];
const WISHES: Concept[] = [
  "SHOULD",
  "WANT",
  "MISSING",
  "INSTEAD",
  "FAIL",
  "NOT",
  "STILL",
  "SO",
  "NEW",
  "EVERYWHERE",
  "TO",
];
const NEW_VALUE = /->|→|\s\d[\d.]*(?:\s|$)/;
const GIT: Concept[] = ["COMMIT", "BRANCH", "UNCOMMITTED", "HASH", "HISTORY", "CHANGED"];

/**
 * The intents that a request gives no sign of. However likely the classifier finds them, they are not taken: running
 * and writing must be asked for, and a tool for git or for traces needs something to look at.
 */
export function unsignedIntents(wording: Wording, facts: Facts): Intent[] {
  const { has } = facts;
  const mayOrder = !onlyAsks(wording, facts);
  const [runs, changes] = [mayOrder && asksToRun(wording, facts), mayOrder && asksToChange(wording, facts)];
  const isOfGit =
    has("HASH") || wording.tokens.some((token) => is(token, "COMMIT", "UNCOMMITTED") && token.word.startsWith("git_"));
  const isOfFiles =
    !isOfGit && (!has("COMMIT") || has("FILE", "SYMBOL", "QUOTED", "CODEBASE", "FILE_WORD", "FILES_WORD", "CODE_UNIT"));
  const signed: Partial<Record<Intent, boolean>> = {
    read: isOfFiles,
    find: isOfFiles,
    verify: runs,
    edit: changes,
    orchestrate: changes || runs,
    history: has(...GIT),
    trace: has("DATA_FILE", "DIRECTORY", "GLOB") || (has("TRACE") && has("FILE", "FOLDER")),
  };
  return (Object.keys(signed) as Intent[]).filter((intent) => !signed[intent]);
}

/** What opens like an order is none where it only names a field ("format in a.json"), or ends by asking where that is done. */
function onlyAsks({ tokens, text }: Wording, { verbs, has }: Facts): boolean {
  const namesField =
    tokens.length === 3 && is(tokens[1], "IN", "OF") && is(tokens[2], "FILE") && !is(tokens[0], "RUN", ...CHECK_KINDS);
  const asksWhere = verbs.length > 1 && is(verbs.at(-1), "WHICH", "WHERE", "WHO") && text.trimEnd().endsWith("?");
  return namesField || (asksWhere && !has("PASS", "FAIL", "CAN_YOU"));
}

/** An order to run or to check, or a question that only a run can answer: whether a check passes. */
function asksToRun({ tokens, text }: Wording, { has, orders, follows, verbs }: Facts): boolean {
  const isCheck = has(...CHECK_KINDS, "TEST_FILE");
  // "Which script runs the tests" and "the test config" name a check, and want a look at it.
  const isAboutSetUp = has("SETTING", "FILE_WORD", "TOOLS", "HOW_TO", "WHERE", "DEFINE", "FOLDER", "CONTENT", "SAYS");
  const looks = orders(...LOOKS, ...ASKS);
  const asksOutcome = has("PASS", "FAIL") && !has("DATA_FILE") && (isCheck || !looks);
  const isOrdered = verbs.some(
    (verb) => is(verb, "RUN", "AGAIN", "SHIP") && !is(tokens[tokens.indexOf(verb) + 1], "OF", "SETTING", "CONTENT"),
  );
  if (isOrdered && !(verbs.length > 1 && is(verbs[0], ...ASKS, "WHERE") && !has("THEN"))) return true;
  if (asksOutcome && !(looks && isAboutSetUp)) return true;
  if (looks || (isAboutSetUp && !has("RUN") && !follows(["CHECK"], ["THE", "THIS", "OUR"], ...CHECK_KINDS)))
    return false;
  return (
    has("RUN", "CHECK", "AGAIN") ||
    (isCheck && !(text.includes("?") && !has("CAN_YOU", "TO")) && !has("USE", "FILES_WORD", "DID"))
  );
}

/** An order to change something, or a statement that wants one. A question is none, nor is a bare name such as "port in app.yml". */
function asksToChange({ text, clauses }: Wording, { has, orders, asks, verbs }: Facts): boolean {
  if (orders(...CHANGES, "ORCHESTRATE")) return true;
  const [verb] = verbs;
  // Portuguese and Spanish open a wish with a plain "que": "que el script valide la entrada".
  if (!text.includes("?") && verb?.text.toLowerCase() === "que" && is(clauses[0]?.[1], "THE", "FILE")) return true;
  if (is(verb, ...LOOKS, ...ASKS, "TELL", "CANT", "NOT") && !(is(verb, "EXISTS") && !asks)) return false;
  if (asks) return has("SHOULD", "WANT", "MISSING", "ADVICE") && has(...CHANGES, "MISSING", "SHOULD");
  // "Need server.port from app.yml" wants to be told it.
  const [opening, object] = withoutPreamble(clauses[0] ?? []);
  if (is(opening, "WANT", "SHOULD") && is(object, "SYMBOL") && !has(...CHANGES, "TO")) return false;
  // A verb that no lexicon has still shows by the object after it.
  const isImperative = clauses.map(withoutPreamble).some(([first, next]) => {
    const isVerb = first?.word !== "" && !is(first, "IN", "OF", "THE", "A", "IS", "OUR", "THIS");
    return (
      isVerb &&
      (is(next, "THE", "A", "THIS", "OUR", "IT") || (is(next, "FILE") && !first?.concepts.length) || is(first, "USE"))
    );
  });
  return isImperative || NEW_VALUE.test(text) || has(...CHANGES, ...WISHES) || (has("COMPONENT") && !has(...LOOKS));
}
