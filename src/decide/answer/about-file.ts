import { maxBy } from "../../support/collections.js";
import { type Job, tryTool } from "../ask/job.js";
import { lineRangeOf } from "../ask/line-range.js";
import { runStep } from "../tools/run-step.js";
import { extractFrom, linesOf, quoted, type Sought } from "./extract.js";
import { kindOf } from "./outline.js";
import { soughtIn } from "./sought.js";

/** A file this short is shown whole, unless the request names one part of it. */
const SHORT_FILE = 0.9;
const NAMED_FIT = 1;
const SETTINGS_FILE = /^[^/]*(?:config|compose|rc$|\.(?:json|toml|ya?ml)$)[^/]*$/;
const MANIFEST =
  /^(?:package\.json|pyproject\.toml|Cargo\.toml|go\.mod|requirements\.txt|Gemfile|composer\.json|pom\.xml)$/;
const LOCK_FILE = /lock/;

/** The part of a file that a request asks for: some lines, a field, a section, a definition, or else all that fits. */
export async function aboutFile(job: Job, path: string, room: number): Promise<string[] | undefined> {
  const range = lineRangeOf(job.wording);
  const step = await tryTool(job, { tool: "read_file", arguments: { path, lines: range } });
  if (step.fallback) return undefined;
  const [shownPath = path] = step.paths;
  const lines = linesOf(step.output);
  if (range) {
    const first = step.first_line ?? 1;
    const padded = [...Array<string>(first - 1).fill(""), ...lines];
    return quoted(shownPath, padded, { names: [], first, last: padded.length }, room);
  }
  const sought = kindOf(path) === "data" ? soughtInSettings(job) : soughtIn(job.wording, "LINE");
  const extract = extractFrom(shownPath, step.output, sought, room);
  const isNamed = extract && extract.fit >= NAMED_FIT && (sought.names.length > 0 || kindOf(path) !== "code");
  if (extract && (isNamed || lines.length > room * SHORT_FILE)) return extract.lines;
  return quoted(shownPath, lines, { names: [], first: 1, last: lines.length }, room);
}

/** In "the version of zod", the field is `zod`. With nothing else named, it is `version`. */
function soughtInSettings({ wording }: Job): Sought {
  const others = soughtIn(wording, "MANIFEST", "LINE");
  return others.words.length + others.names.length > 0 ? others : soughtIn(wording);
}

/** For a request that names no file: the field of the project's own settings that it names, such as a dependency. */
export async function aboutSettings(job: Job, room: number): Promise<string[] | undefined> {
  const asked = soughtInSettings(job);
  const extracts = [];
  const files = job.workspace
    .files()
    .filter((file) => MANIFEST.test(file) || (SETTINGS_FILE.test(file) && !LOCK_FILE.test(file)));
  for (const path of files) {
    // Only the file that answers is kept as evidence.
    const step = await runStep({ id: `step-${job.steps.length + 1}`, tool: "read_file", arguments: { path } }, job);
    const extract = step.fallback ? undefined : extractFrom(path, step.output, asked, room);
    // Of two equal fits, a manifest's is the one that people mean.
    if (extract) extracts.push({ ...extract, step, fit: extract.fit + (MANIFEST.test(path) ? 0.2 : 0) });
  }
  const best = maxBy(extracts, ({ fit }) => fit);
  const isOfManifest = job.wording.concepts.has("MANIFEST");
  if (best && (best.fit >= NAMED_FIT || isOfManifest)) {
    job.steps.push(best.step);
    return best.lines;
  }
  const manifest = isOfManifest && files.find((file) => MANIFEST.test(file));
  return manifest ? aboutFile(job, manifest, room) : undefined;
}
