import { GLOSSARY } from "../../request/languages/glossary.js";
import type { Concept } from "../../request/languages/language.js";
import type { Token } from "../../request/wording/tokens.js";
import { is, textsOf, type Wording } from "../../request/wording/wording.js";
import { unique } from "../../support/collections.js";
import type { Sought } from "./extract.js";

/** The words by which a request asks, as opposed to those that say what it asks about. */
const ASKING: Concept[] = [
  ...([
    "FILLER",
    "CAN_YOU",
    "WANT",
    "SHOULD",
    "IS",
    "A",
    "THE",
    "THIS",
    "IT",
    "OUR",
    "WE",
    "YOU",
    "I",
    "IN",
    "TO",
    "OF",
  ] as const),
  ...([
    "AND",
    "OR",
    "THEN",
    "BUT",
    "SO",
    "IF",
    "STILL",
    "NOT",
    "WITHOUT",
    "CANT",
    "ANYTHING",
    "ELSE",
    "ALL",
    "EXISTS",
    "DID",
  ] as const),
  ...([
    "WHAT",
    "WHAT_IS",
    "WHICH",
    "WHERE",
    "WHO",
    "WHY",
    "HOW",
    "HOW_TO",
    "HOW_MANY",
    "WHEN",
    "EXPLAIN",
    "TELL",
    "GREETING",
  ] as const),
  ...(["SHOW", "SAYS", "GREP", "USE", "DEFINE", "OCCUR", "CONTENT", "CODEBASE", "FILE_WORD", "CALLERS"] as const),
];
/** These ask when they open a request, and are its subject later: "find the code that reads a file". */
const OPENING: Concept[] = ["READ", "FIND", "LIST", "CHECK", "REVIEW", "SUMMARY"];
/** A shorter start in the glossary must be the whole word. */
const SHORTEST_START = 4;

const TRANSLATIONS = GLOSSARY.split(/[|\n]/).flatMap((entry) => {
  const [english = "", others = ""] = entry.split(":").map((side) => side.trim());
  return english ? { english: english.split(" "), starts: others.split(" ") } : [];
});

/** What a request is about, besides the files that it names. `besides` are further words that only ask. */
export function soughtIn({ tokens }: Pick<Wording, "tokens">, ...besides: Concept[]): Sought {
  const opening = tokens.findIndex((token) => !is(token, ...ASKING));
  // A capital in mid-sentence marks a title, as in "the Usage section".
  const asks = (token: Token, at: number): boolean =>
    (is(token, ...ASKING, ...besides) &&
      !(at > 0 && /^\p{Lu}\p{Ll}{2}/u.test(token.text) && !tokens[at - 1]?.endsClause)) ||
    (at === opening && is(token, ...OPENING));
  const words = tokens.filter((token, at) => !asks(token, at)).flatMap(({ word }) => word.split("_"));
  return {
    names: textsOf(tokens, "SYMBOL", "QUOTED", "COMPONENT")
      .filter((name) => !textsOf(tokens, "FILE").includes(name))
      .map((name) => name.replace(/\(\)?$/, "")),
    words: unique(words.filter((word) => word.length > 2).map(withTranslations)),
  };
}

function withTranslations(word: string): string {
  const fits = (start: string): boolean => (start.length < SHORTEST_START ? word === start : word.startsWith(start));
  return unique([
    word,
    ...TRANSLATIONS.filter(({ starts }) => starts.some(fits)).flatMap(({ english }) => english),
  ]).join("|");
}
