import type { Concept } from "../languages/language.js";
import { CHANGE_VERBS, CHECK_KINDS, is, type Wording, withoutPreamble } from "../wording/wording.js";
import type { Intent } from "./classifier.js";
import { type Facts, factsOf } from "./cues.js";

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
export function unsignedIntents(wording: Wording): Intent[] {
  const facts = factsOf(wording);
  const { has } = facts;
  const [runs, changes] = [asksToRun(wording, facts), asksToChange(wording, facts)];
  const signed: Partial<Record<Intent, boolean>> = {
    verify: runs,
    edit: changes,
    orchestrate: changes || runs,
    history: has(...GIT),
    trace: has("DATA_FILE", "DIRECTORY", "GLOB") || (has("TRACE") && has("FILE", "FOLDER")),
  };
  return (Object.keys(signed) as Intent[]).filter((intent) => !signed[intent]);
}

/** An order to run or to check, or a question that only a run can answer: whether a check passes. */
export function asksToRun({ tokens }: Wording, { has, orders, follows, verbs }: Facts): boolean {
  const isCheck = has(...CHECK_KINDS, "TEST_FILE");
  // "Which script runs the tests" and "the test config" name a check, and want a look at it.
  const isAboutSetUp = has("SETTING", "FILE_WORD", "TOOLS", "HOW_TO", "WHERE", "DEFINE", "FOLDER", "CONTENT", "SAYS");
  const looks = orders(...LOOKS, ...ASKS);
  const asksOutcome = has("PASS", "FAIL") && !has("DATA_FILE") && (isCheck || !looks);
  const isOrdered = verbs.some(
    (verb) => is(verb, "RUN", "AGAIN", "SHIP") && !is(tokens[tokens.indexOf(verb) + 1], "OF", "SETTING"),
  );
  if (isOrdered && !(verbs.length > 1 && is(verbs[0], ...ASKS, "WHERE") && !has("THEN"))) return true;
  if (asksOutcome && !(looks && isAboutSetUp)) return true;
  if (looks || (isAboutSetUp && !has("RUN") && !follows(["CHECK"], ["THE", "THIS", "OUR"], ...CHECK_KINDS)))
    return false;
  return has("RUN", "CHECK", "AGAIN") || (isCheck && !has("USE", "FILES_WORD", "DID"));
}

/** An order to change something, or a statement that wants one. A question is none, nor is a bare name such as "port in app.yml". */
export function asksToChange({ text, clauses }: Wording, { has, orders, asks, verbs }: Facts): boolean {
  if (orders(...CHANGES, "ORCHESTRATE")) return true;
  const [verb] = verbs;
  // Portuguese and Spanish open a wish with a plain "que": "que el script valide la entrada".
  if (!text.includes("?") && verb?.text.toLowerCase() === "que" && is(clauses[0]?.[1], "THE", "FILE")) return true;
  if (is(verb, ...LOOKS, ...ASKS, "TELL") && !(is(verb, "EXISTS") && !asks)) return false;
  if (asks) return has("SHOULD", "WANT", "MISSING", "ADVICE") && has(...CHANGES, "MISSING", "SHOULD");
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
