type Grammar =
  | ("FILLER" | "CAN_YOU" | "WANT" | "SHOULD" | "IS" | "A" | "THE" | "THIS" | "IT" | "OUR" | "WE" | "YOU" | "I")
  | ("IN" | "TO" | "OF" | "AND" | "OR" | "THEN" | "BUT" | "SO" | "IF" | "STILL" | "INSTEAD")
  | ("NOT" | "WITHOUT" | "CANT" | "ANYTHING" | "ELSE" | "ALL" | "EVERYTHING" | "EVERYWHERE" | "SEVERAL" | "EXISTS");

type Question = "WHAT" | "WHAT_IS" | "WHICH" | "WHERE" | "WHO" | "WHY" | "HOW" | "HOW_TO" | "HOW_MANY" | "WHEN";

type Talk =
  | ("EXPLAIN" | "TELL" | "MEANING" | "COMPARE" | "GENERAL" | "ADVICE" | "EXAMPLE" | "PROSE" | "GREETING" | "RISK")
  | ("SUMMARY" | "SESSION" | "SO_FAR" | "STATUS" | "DID" | "FROM_MEMORY");

type Action =
  | ("READ" | "SHOW" | "REVIEW" | "SAYS" | "FIND" | "GREP" | "LIST" | "USE" | "DEFINE" | "OCCUR")
  | ("RUN" | "CHECK" | "PASS" | "FAIL" | "MISSING" | "AGAIN" | "RECOVER" | "ORCHESTRATE" | "SHIP")
  | ("ADD" | "WRITE" | "FIX" | "MODIFY" | "MAKE" | "DELETE" | "RENAME" | "MOVE" | "REFACTOR" | "MIGRATE" | "IMPLEMENT")
  | ("WIPE" | "SEND" | "DISABLE" | "FORCE" | "ATTACK");

type Thing =
  | ("FILE_WORD" | "FILES_WORD" | "FOLDER" | "NAMED" | "CONTENT" | "CODEBASE" | "MODULE" | "MODULES" | "AREA")
  | (
      | "CODE_UNIT"
      | "TEXT"
      | "LINE"
      | "FIRST"
      | "LAST"
      | "SETTING"
      | "CALLERS"
      | "TEST"
      | "LINT"
      | "TYPES"
      | "BUILD"
      | "TOOLS"
    )
  | ("COMMIT" | "BRANCH" | "UNCOMMITTED" | "CHANGED" | "TRACE" | "SIZE" | "BIGGEST" | "SMALLEST" | "OLDEST" | "NEW")
  | ("MANIFEST" | "NODE" | "TECH" | "FILE_KIND" | "COMMAND")
  | ("SECRET" | "MACHINE" | "PRODUCTION" | "DATA" | "HISTORY" | "SAFEGUARD" | "OUTSIDE" | "STRANGER");

/** What a word means, in no language. The classifier and the safety rules are written in these terms. */
export type WordConcept = Grammar | Question | Talk | Action | Thing;

/** What a token is by its shape, or by the policy. */
type Mention =
  | ("FILE" | "SECRET_FILE" | "OUTSIDE_PATH" | "DIRECTORY" | "GLOB" | "SYMBOL" | "QUOTED" | "URL" | "NUMBER")
  | ("TEST_FILE" | "OWN_FILE" | "DATA_FILE" | "HASH" | "COMPONENT");

export type Concept = WordConcept | Mention;

/**
 * A language: the words for each concept, in lower case, with no accent or apostrophe, parted by spaces.
 * `corri*` is a stem, `take_a_look` a phrase, and `take|have_a_look` two phrases. A word may have several concepts.
 */
export type Language = Partial<Record<WordConcept, string>>;
