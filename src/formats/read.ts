import { TraceAgentError } from "../support/errors.js";
import { isFolder } from "../support/files.js";
import type { Trace } from "../trace/trace.js";
import type { Share, SharedFormat, TraceFormat } from "./format.js";
import { applyGrade } from "./grades/apply.js";
import type { GradeSources } from "./grades/link-grades.js";
import { STDIN } from "./input/bytes.js";
import { isThere } from "./input/consulted.js";
import { isTooDeep } from "./input/limits.js";
import { tooDeep } from "./input/scanner.js";
import { type FileSource, openSource } from "./input/source.js";
import { emptyFile } from "./input/text.js";
import { NotATraceError } from "./not-a-trace.js";
import { EventFolder } from "./openhands/event-folder.js";
import { type InputFile, planInputs } from "./plan.js";
import { formatNames, formatOf } from "./registry.js";
import { applySidecar, readSidecar, SIDECAR_SUFFIX } from "./sidecar.js";

export { NotATraceError };

const TRACE_NAME = /(?:\.jsonl|\.ndjson|\.traj|traj(?:ectory)?\.json|run\.json)(?:\.gz|\.zst)?$/i;

/**
 * Streams the traces of one file. When the file is damaged, the traces that could be read come first,
 * and then the error is thrown.
 */
export function* readFile(
  file: string | InputFile,
  { share, formats }: { share?: Share } & Pick<ReadOptions, "formats"> = {},
): Generator<Trace> {
  const { path, grades = [] } = typeof file === "string" ? { path: file } : file;
  const source = isEventFolder(file) ? new EventFolder(path) : openSource(path);
  const format = formatOf(source.head, formats);
  if (!format) throw source instanceof EventFolder ? noTraces([path]) : notATrace(source);
  const sidecar = path === STDIN ? undefined : readSidecar(path);
  // A terminal mixes text with the records and mangles some, and there is no other copy to mend them from.
  const isCapture = grades.some(({ facts }) => facts.grader === "terminal-bench");
  try {
    for (const trace of share && isShared(format) ? format.readShare(source, share) : format.read(source)) {
      if (keepsDeepJson(trace)) throw tooDeep(path);
      trace.warnings = [
        ...new Set([
          ...trace.warnings,
          ...source.warnings.filter((text) => !isCapture || !text.startsWith("skipped ")),
        ]),
      ];
      const links = grades.filter(({ run }) => run === undefined || run === trace.id);
      for (const link of links) if (!link.isGiven) applyGrade(trace, link);
      if (sidecar) applySidecar(trace, sidecar);
      for (const link of links) if (link.isGiven) applyGrade(trace, link);
      yield trace;
    }
  } catch (error) {
    // What seems to be missing may stand in the part that is damaged.
    if (error instanceof NotATraceError && source.damage) throw source.damage;
    throw isStackOverflow(error) ? tooDeep(path) : error;
  }
  if (source.damage && !isCapture) throw source.damage;
}

/** No other folder is left among the planned files. */
function isEventFolder(file: string | InputFile): boolean {
  return typeof file !== "string" && !file.named && isFolder(file.path);
}

/** A record on one line is parsed without a scan, and so is JSON within a string, so what a trace keeps is checked. */
function keepsDeepJson({ events, gold, toolSchemas }: Trace): boolean {
  return isTooDeep([gold, toolSchemas]) || events.some((event) => event.type === "call" && isTooDeep(event.arguments));
}

function isShared(format: TraceFormat | undefined): format is SharedFormat {
  return format !== undefined && "readShare" in format;
}

/** Whether `readFile` can be asked for a share of this file. */
export function canShare(path: string): boolean {
  try {
    const { head } = openSource(path);
    const format = formatOf(head);
    return isShared(format) && format.canShare(head);
  } catch {
    // The fault is reported when the file is read.
    return false;
  }
}

export function isStackOverflow(error: unknown): boolean {
  return error instanceof RangeError && error.message.includes("call stack");
}

export interface ReadOptions extends GradeSources {
  /** Told of each file in a folder that is no trace. */
  onSkip?: (path: string, reason: string) => void;
}

/** Streams every trace under `inputs`: files, folders, or `-` for stdin. Throws on the first unreadable one, or on none. */
export function* streamTraces(inputs: readonly string[], options: ReadOptions = {}): Generator<Trace> {
  yield* streamPlanned(planInputs(inputs, options), inputs, options);
}

type StreamOptions = ReadOptions & { onError?(path: string, error: TraceAgentError): void };

export function streamPlanned(
  files: readonly InputFile[],
  inputs: readonly string[],
  options: StreamOptions,
): Generator<Trace> {
  return streamEach(files, inputs, options, (file) => readFile(file, { formats: options.formats }));
}

/** Streams what `read` makes of each file's traces. */
export function* streamEach<Item>(
  files: readonly InputFile[],
  inputs: readonly string[],
  { onSkip, onError }: StreamOptions,
  read: (file: InputFile) => Iterable<Item>,
): Generator<Item> {
  let found = false;
  for (const file of files) {
    try {
      for (const item of read(file)) {
        found = true;
        yield item;
      }
    } catch (error) {
      if (!file.named && error instanceof NotATraceError) onSkip?.(file.path, error.problem);
      else if (onError && error instanceof TraceAgentError && (found || files.length > 1)) onError(file.path, error);
      else throw error;
    }
  }
  if (!found) throw noTraces(inputs);
}

/** Reads every trace under `inputs` into memory. */
export function readTraces(inputs: string | readonly string[], options?: ReadOptions): Trace[] {
  return [...streamTraces([inputs].flat(), options)];
}

export function noTraces(inputs: readonly string[]): TraceAgentError {
  return new TraceAgentError("no traces found", { path: inputs.join(", "), remedy: knownFormats() });
}

function knownFormats(): string {
  return `The known formats are ${formatNames().join(", ")}.`;
}

/** With no record to go by, only its name or its sidecar tells a lost run from an empty log or patch. */
function isMeantAsTrace(path: string): boolean {
  return TRACE_NAME.test(path) || isThere(path + SIDECAR_SUFFIX);
}

function notATrace(source: FileSource): TraceAgentError {
  const fault = source.isEmpty ? emptyFile(source.path) : source.damageOrCutOff;
  if ((fault || source.head.length === 0) && isMeantAsTrace(source.path)) {
    return new TraceAgentError(fault?.problem ?? "the file holds no JSON record", {
      path: source.path,
      place: fault?.place,
      remedy:
        "An agent that dies at its start leaves such a file. Check the agent's log, then run it again or remove the file.",
    });
  }
  return new NotATraceError(fault?.problem ?? "not a trace in a known format", {
    path: source.path,
    place: fault?.place,
    remedy: source.isEmpty ? fault?.remedy : [fault?.remedy, knownFormats()].filter(Boolean).join(" "),
  });
}
