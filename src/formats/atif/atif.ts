import { basename, dirname, join } from "node:path";
import { TraceAgentError } from "../../support/errors.js";
import { asArray, asId, asObject, asString, type Json, type JsonObject, objectsIn } from "../../support/json.js";
import type { Trace, Usage } from "../../trace/trace.js";
import { toolSchemasOf } from "../chat/conversation.js";
import { issueIn } from "../common/swe-bench.js";
import { TraceBuilder } from "../common/trace-builder.js";
import { totalUsage } from "../common/usage.js";
import type { Source, TraceFormat } from "../format.js";
import { isThere } from "../input/consulted.js";
import { wholeDocuments } from "../input/document.js";
import { readJson } from "../input/text.js";
import { ANNOTATION } from "./annotations.js";
import { restoreTrace } from "./restore.js";
import { StepReader, usageOfMetrics } from "./steps.js";

const NAME = "atif";

function isTrajectory(record: JsonObject): boolean {
  if (asString(record.schema_version)?.startsWith("ATIF-")) return true;
  return "agent" in record && objectsIn(record.steps).some((step) => "step_id" in step && "source" in step);
}

/** Harbor's Agent Trajectory Interchange Format. */
export const atif: TraceFormat = {
  name: NAME,
  recognises: ([first = {}]) => isTrajectory(first),
  *read(source) {
    for (const document of wholeDocuments(source)) {
      if (!Array.isArray(document.steps)) {
        throw new TraceAgentError("a trajectory needs a list of steps", {
          path: source.path,
          remedy: "Export the run again.",
        });
      }
      yield restoreTrace(document, source.path) ?? traceOf(document, source);
    }
  },
};

function traceOf(document: JsonObject, source: Source): Trace {
  const trace = new TraceBuilder();
  const agent = asObject(document.agent) ?? {};
  const details = asObject(agent.extra) ?? {};
  if (asObject(document.extra)?.[ANNOTATION]) {
    trace.warnings.push("this export no longer matches its notes under extra.trace_agent, so it is read as plain ATIF");
  }
  Object.assign(trace.run, {
    id: asId(document.session_id ?? document.trajectory_id),
    agent: asString(agent.name),
    model: asString(agent.model_name),
    cwd: asString(details.cwd ?? asArray(details.cwds)[0]),
    toolSchemas: toolSchemasOf(agent.tool_definitions),
  });
  for (const part of withContinuations(document, source.path, trace)) {
    addSteps(trace, part, undefined);
    trace.run.usage = usageOfTrajectory(part) ?? trace.run.usage;
  }
  const finished = trace.finish(NAME, source);
  return { ...finished, task: finished.task && issueIn(finished.task) };
}

/** An agent whose context was summarised goes on in a file beside the first. */
function* withContinuations(document: JsonObject, path: string, trace: TraceBuilder): Generator<JsonObject> {
  const read = new Set([basename(path)]);
  for (let part: JsonObject | undefined = document; part; ) {
    yield part;
    const name: string = basename(asString(part.continued_trajectory_ref) ?? "");
    if (name === "" || read.has(name)) return;
    read.add(name);
    const next: string = join(dirname(path), name);
    part = isThere(next) ? asObject(readJson(next)) : undefined;
    if (!part) trace.warnings.push(`the run continues in ${name}, which is missing`);
  }
}

function addSteps(trace: TraceBuilder, trajectory: JsonObject, subagent: string | undefined): void {
  const reader = new StepReader(trace, asString(asObject(trajectory.agent)?.name));
  const children = new Map(objectsIn(trajectory.subagent_trajectories).map((child) => [child.trajectory_id, child]));
  const addChild = (id: Json | undefined): void => {
    const child = children.get(id);
    children.delete(id);
    if (child) addSteps(trace, child, asId(id) ?? "subagent");
  };
  const isContinuation = trace.events.length > 0;
  for (const [index, step] of inOrderOfTime(objectsIn(trajectory.steps))) {
    if (!(step.is_copied_context === true && isContinuation)) reader.add(step, index, subagent);
    const results = objectsIn(asObject(step.observation)?.results);
    for (const reference of results.flatMap((result) => objectsIn(result.subagent_trajectory_ref)))
      addChild(reference.trajectory_id);
  }
  for (const id of [...children.keys()]) addChild(id);
}

/** Harbor puts the calls that never got a result at the end, whenever they were made. */
function inOrderOfTime(steps: JsonObject[]): [index: number, step: JsonObject][] {
  const times = steps.map((step) => Date.parse(asString(step.timestamp) ?? ""));
  const entries = [...steps.entries()];
  const isUnanswered = ([, step]: [number, JsonObject]): boolean =>
    objectsIn(step.tool_calls).length > 0 && !step.observation;
  const tail = entries.findLastIndex((entry) => !isUnanswered(entry)) + 1;
  if (tail === steps.length || times.some(Number.isNaN)) return entries;
  // The others keep their order, even where their clocks disagree with it.
  for (let index = 1; index < tail; index++) times[index] = Math.max(times[index] ?? 0, times[index - 1] ?? 0);
  return entries.sort(([a], [b]) => (times[a] ?? 0) - (times[b] ?? 0));
}

function usageOfTrajectory(trajectory: JsonObject): Usage | undefined {
  const total = usageOfMetrics(asObject(trajectory.final_metrics), "total_");
  const own = objectsIn(trajectory.steps).filter((step) => step.is_copied_context !== true);
  const subagents = objectsIn(trajectory.subagent_trajectories).map(usageOfTrajectory);
  return total ?? totalUsage([...own.map((step) => usageOfMetrics(asObject(step.metrics), "")), ...subagents]);
}
