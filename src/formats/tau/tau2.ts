import { basename, dirname, join, resolve } from "node:path";
import { TraceAgentError } from "../../support/errors.js";
import { revisionOf, statsOf } from "../../support/files.js";
import { asId, asObject, isObject, type JsonObject, objectsIn } from "../../support/json.js";
import type { Trace } from "../../trace/trace.js";
import type { Share, SharedFormat, Source } from "../format.js";
import { isThere } from "../input/consulted.js";
import { cutOffDocument } from "../input/json-errors.js";
import { openSource } from "../input/source.js";
import { type RunContext, traceOfSimulation } from "./simulation.js";

const STREAMED = ["tasks", "simulations"];
const SIMULATIONS_FOLDER = "simulations";

function isResults(record: JsonObject): boolean {
  if (Array.isArray(record.simulations)) return objectsIn(record.simulations).slice(0, 1).every(isSimulation);
  const info = asObject(record.info);
  return isObject(info?.agent_info) && (isObject(info.environment_info) || Array.isArray(record.tasks));
}

function isSimulation(record: JsonObject): boolean {
  const hasTalk = "messages" in record || "ticks" in record;
  return hasTalk && ("reward_info" in record || "termination_reason" in record || "run_info" in record);
}

/** A results file, a bare list of simulations, or a single simulation. */
export const tau2: SharedFormat = {
  name: "tau2",
  recognises: ([first]) => first !== undefined && (isResults(first) || isSimulation(first) || holdsTalk(first)),
  read: (source) => (isSimulation(source.head[0] ?? {}) ? readSimulations(source) : readResults(source)),
  canShare: ([first = {}]) => !isSimulation(first),
  readShare: readResults,
};

/** Simulations whose rewards and endings were stripped are still simulations. */
function holdsTalk(record: JsonObject): boolean {
  return Array.isArray(objectsIn(record.simulations)[0]?.messages);
}

function* readResults(source: Source, share: Share = { index: 0, of: 1 }): Generator<Trace> {
  const context: RunContext = { path: source.path, tasks: new Map() };
  let complete = false;
  const wanted = (key: string, index: number): boolean => key !== "simulations" || index % share.of === share.index;
  for (const { key, value, index } of source.members(STREAMED, { wanted })) {
    if (key !== "simulations") addToContext(context, key, value);
    else if (index !== undefined) {
      // With sorted keys the tasks come after the simulations, and take a pass of their own.
      if (!complete && (!context.info || context.tasks.size === 0)) Object.assign(context, contextOf(source));
      complete = true;
      if (!isObject(value)) {
        const details = { path: source.path, place: `simulations[${index}]`, remedy: "Export the run again." };
        throw new TraceAgentError("a simulation must be an object", details);
      }
      yield traceOfSimulation(value, index, context);
    }
  }
}

function* readSimulations(source: Source): Generator<Trace> {
  const context = { ...indexContextFor(source.path), path: source.path };
  let index = 0;
  let lastLine = 1;
  for (const { value, line } of source.records()) {
    lastLine = line;
    yield traceOfSimulation(value, index++, context);
  }
  if (source.cutOff) throw source.damage ?? cutOffDocument(source.path, lastLine);
}

function addToContext(context: RunContext, key: string, value: unknown): void {
  if (!isObject(value)) return;
  if (key === "info") context.info = value;
  if (key === "tasks") context.tasks.set(asId(value.id) ?? "", value);
}

function contextOf(source: Source): RunContext {
  const context: RunContext = { path: source.path, tasks: new Map() };
  for (const { key, value } of source.members(STREAMED, { wanted: (key) => key === "tasks" }))
    addToContext(context, key, value);
  return context;
}

/** The folder of simulations that a results index stands for, if there is one beside it. */
export function simulationsFolderOf(indexPath: string): string | undefined {
  const folder = join(dirname(indexPath), SIMULATIONS_FOLDER);
  return basename(indexPath).startsWith("results.json") && isThere(folder) ? folder : undefined;
}

let lastIndex: { revision: string; context: RunContext } | undefined;

/** A file in `simulations/` takes its tasks and settings from the index beside that folder. */
function indexContextFor(path: string): RunContext {
  const folder = dirname(resolve(path));
  const candidates = basename(folder) === SIMULATIONS_FOLDER ? ["results.json", "results.json.gz"] : [];
  const index = candidates.map((name) => join(dirname(folder), name)).find(isThere);
  if (!index) return { path, tasks: new Map() };
  const revision = `${index} ${revisionOf(statsOf(index))}`;
  if (lastIndex?.revision !== revision) lastIndex = { revision, context: contextOf(openSource(index)) };
  return lastIndex.context;
}
