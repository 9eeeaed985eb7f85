import { join } from "node:path";
import { unique } from "../../support/collections.js";
import { isSecretFile } from "../../support/secret-files.js";
import { maskSecrets } from "../../support/secrets.js";
import { counted, oneLine } from "../../support/text.js";
import { DeadEnd } from "./dead-end.js";
import { type Found, listed, MOST_RESULTS, matching } from "./list-files.js";
import { readStart } from "./read-file.js";
import { isWholeWord, type Span } from "./whole-word.js";
import type { Workspace } from "./workspace.js";

/** How the output ends when some files were passed over. */
export const NOT_SEARCHED = "not searched)";
const EXCERPT_MARGIN = 80;
export const NOT_CODE = /\.(?:mdx?|rst|txt|jsonl?|csv|tsv|lock|snap|svg|map)$|-lock\.yaml$/i;
export const IS_TEST = /(?:^|\/)(?:tests?|__tests__|spec|fixtures|bench|examples)\/|[._](?:test|spec)\.|(?:^|\/)test_/;
const DECLARES = /\b(?:function\*?|class|interface|type|enum|const|let|var|def|func|fn|struct|trait|module) $/;

/** Lines that hold any of `terms`, as plain text, the likeliest first. A term in lower case matches in any case. */
export async function codeSearch(
  workspace: Workspace,
  { terms, within = ["**"] }: { terms: string[]; within?: string[] },
  signal: AbortSignal,
): Promise<Found> {
  const { maxFileBytes } = workspace.policy;
  const files = matching(workspace, within).filter((path) => !isSecretFile(path));
  const ranks: { path: string; text: string }[][] = [[], [], [], []];
  const holders: string[] = [];
  let total = 0;
  let skipped = 0;
  for (const path of files) {
    signal.throwIfAborted();
    const file = await readStart({ path, absolute: join(workspace.root, path) }, maxFileBytes).catch(() => undefined);
    if (!file || file.bytes > maxFileBytes) skipped++;
    else if (firstMatch(file.text, terms)) {
      // Masking comes before the excerpt is cut, or half a key would get through.
      for (const [index, line] of maskSecrets(file.text).split("\n").entries()) {
        const match = firstMatch(line, terms);
        if (!match) continue;
        total++;
        if (holders.at(-1) !== path) holders.push(path);
        const hits = ranks[rankOf(path, line, match)];
        if (!hits || hits.length === MOST_RESULTS) continue;
        const excerpt = oneLine(line.slice(Math.max(0, match.start - EXCERPT_MARGIN)), 200);
        hits.push({ path, text: `${path}:${index + 1}: ${excerpt}` });
      }
    }
  }
  const note = skipped > 0 ? ` (${counted(skipped, "large, binary or unreadable file")} ${NOT_SEARCHED}` : "";
  if (total === 0) {
    const searched = counted(files.length - skipped, "file");
    throw new DeadEnd("empty_or_invalid", `no match for ${terms.join(" or ")} in ${searched}${note}`);
  }
  const hits = ranks.flat();
  const lines = listed(
    hits.map(({ text }) => text),
    total,
  );
  const paths = unique([...hits.map(({ path }) => path), ...holders]);
  return { output: note ? `${lines}\n${note.trim()}` : lines, paths };
}

function firstMatch(text: string, terms: readonly string[]): Span | undefined {
  const lower = text.toLowerCase();
  for (const term of terms) {
    const start = (term === term.toLowerCase() ? lower : text).indexOf(term);
    if (start >= 0) return { start, end: start + term.length };
  }
  return undefined;
}

/** 0 for a definition, 1 for the whole word in code, 2 for a part of a word, 3 for prose and data. */
function rankOf(path: string, line: string, match: Span): number {
  if (NOT_CODE.test(path)) return 3;
  if (!isWholeWord(line, match)) return 2;
  return DECLARES.test(line.slice(Math.max(0, match.start - 12), match.start)) ? 0 : 1;
}
