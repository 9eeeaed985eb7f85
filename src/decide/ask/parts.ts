import type { Concept } from "../../request/languages/language.js";
import type { Token } from "../../request/wording/tokens.js";
import { is, textsOf, type Wording, withoutPreamble } from "../../request/wording/wording.js";

const OPENS_REQUEST: Concept[] = [
  ...([
    "WHAT",
    "WHAT_IS",
    "WHICH",
    "WHERE",
    "WHO",
    "WHEN",
    "HOW",
    "HOW_MANY",
    "WHY",
    "CALLERS",
    "EXISTS",
    "SIZE",
    "CONTENT",
  ] as const),
  ...(["READ", "SHOW", "FIND", "GREP", "LIST", "TELL", "RUN", "COMMIT", "UNCOMMITTED"] as const),
];
const SUBJECTS: Concept[] = ["FILE", "SYMBOL", "DIRECTORY", "HASH", "QUOTED"];
const MOST_PARTS = 3;

/** The requests that a text holds, each as a text of its own. One that says "it" is given the subject before it. */
export function partsOf({ clauses }: Wording): string[] {
  const parts: Token[][] = [];
  for (const clause of clauses) {
    const last = parts.at(-1);
    const [first, second] = withoutPreamble(clause);
    const isJoined =
      is(clause[0], "AND", "THEN") || clause[0]?.word === "also" || /[?;]/.test(last?.at(-1)?.text ?? "");
    const opens =
      is(first, ...OPENS_REQUEST) ||
      (is(first, "IN", "OF", "I", "IS") && is(second, ...OPENS_REQUEST, ...SUBJECTS, "IT"));
    const hasOwnSubject = clause.some((token) => is(token, ...SUBJECTS, "COMMIT", "BRANCH"));
    const isWhole = (last?.length ?? 0) > 1 && !last?.every((token) => is(token, "AND", "THEN", "FILLER"));
    const isAfterJoiner = withoutPreamble(last?.slice(-1) ?? []).length === 0;
    if (
      !last ||
      (isWhole &&
        (isJoined || isAfterJoiner
          ? opens || (hasOwnSubject && clause.length > 3)
          : opens && hasOwnSubject && last.some((token) => is(token, ...SUBJECTS))))
    )
      parts.push([...clause]);
    else last.push(...clause);
  }
  if (parts.length > MOST_PARTS) return [];
  return parts.map((tokens, at) => {
    const own = withoutPreamble(tokens);
    const refersBack =
      !own.some((token) => is(token, ...SUBJECTS)) &&
      (own.length < 4 ||
        own.some((token) => is(token, "IT", "THIS") || /^(?:l[oa]s?|el[ea]|del[ea]|its?|su)$/.test(token.word)));
    const subjects = refersBack ? textsOf(parts[at - 1] ?? [], ...SUBJECTS).slice(0, 1) : [];
    return [...own.map((token) => (is(token, "QUOTED") ? `"${token.text}"` : token.text)), ...subjects].join(" ");
  });
}
