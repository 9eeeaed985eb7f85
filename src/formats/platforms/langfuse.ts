import { basename, dirname, join, resolve } from "node:path";
import { groupBy, overlaid, sum } from "../../support/collections.js";
import { asId, asNumber, asObject, asString, type Json, type JsonObject, objectsIn } from "../../support/json.js";
import type { Usage } from "../../trace/trace.js";
import { epochMs } from "../common/time.js";
import { tokens, withCost } from "../common/usage.js";
import type { TraceFormat } from "../format.js";
import { namesIn } from "../grades/files.js";
import { isFolderThere } from "../input/consulted.js";
import { openSource } from "../input/source.js";
import { NotATraceError } from "../not-a-trace.js";
import { gradeByScores, type Score } from "./feedback.js";
import { type Observation, runOfObservations } from "./observations.js";
import { unpacked } from "./payloads.js";

const NAME = "langfuse";
const TABLES = /^(?:traces|observations(?:_v2)?|scores)$/;

type Row = JsonObject & { table: "trace" | "observation" | "score" };

/** The API writes `traceId`, and an export to storage `trace_id`. */
function camelCased(record: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(record).map(([key, value]) => [key.replace(/_(\w)/g, (_, letter) => letter.toUpperCase()), value]),
  );
}

/** The rows in a download from the UI, a page of the API, or a line of an export. */
function rowsIn(record: JsonObject): Row[] {
  const nested = [
    record.trace ?? [],
    record.data ?? [],
    record.traces ?? [],
    record.observations ?? [],
    record.scores ?? [],
  ].flat();
  const row = camelCased(record);
  const isPart = typeof row.traceId === "string" || "observationId" in row;
  const table =
    isPart && "startTime" in row && typeof row.type === "string"
      ? "observation"
      : isPart && "name" in row && "value" in row && ("dataType" in row || "source" in row)
        ? "score"
        : "id" in row &&
            "timestamp" in row &&
            "sessionId" in row &&
            ("projectId" in row || "htmlPath" in row || "bookmarked" in row || "tags" in row)
          ? "trace"
          : undefined;
  return [...(table ? [{ ...row, table } as const] : []), ...objectsIn(nested).flatMap(rowsIn)];
}

/** An export to storage keeps each table in a folder of its own. */
function rowsBeside(path: string, table: string): Row[] {
  const folder = join(dirname(resolve(path)), "..", table);
  if (!TABLES.test(basename(dirname(resolve(path)))) || !isFolderThere(folder)) return [];
  const files = namesIn(folder).filter((name) => /\.jsonl?(?:\.gz)?$/.test(name));
  return files.flatMap((name) => [...openSource(join(folder, name)).records()].flatMap(({ value }) => rowsIn(value)));
}

/** Traces, observations and scores of Langfuse. A session is one run. */
export const langfuse: TraceFormat = {
  name: NAME,
  recognises: ([first = {}]) => rowsIn(first).length > 0,
  *read(source) {
    const own = [...source.records()].flatMap(({ value }) => rowsIn(value));
    const hasWork = own.some(({ table }) => table === "observation");
    const isSideTable =
      basename(dirname(resolve(source.path))) === "traces" &&
      isFolderThere(join(dirname(source.path), "../observations"));
    if (!hasWork && (isSideTable || own.every(({ table }) => table === "score"))) {
      const remedy = "Keep the export's folders side by side, or put scores and observations in one file.";
      throw new NotATraceError("a side table of Langfuse, which is read with its observations", {
        path: source.path,
        remedy,
      });
    }
    const traceOf = (row: Row): string | undefined => asId(row.table === "trace" ? row.id : row.traceId);
    const ids = new Set(own.map(traceOf));
    const beside = [
      ...(hasWork ? rowsBeside(source.path, "traces").filter((row) => ids.has(traceOf(row))) : []),
      ...rowsBeside(source.path, "scores"),
    ];
    // A download lists each observation twice, once without its content.
    const rows = [...groupBy([...beside, ...own], ({ table, id }) => (id ? `${table} ${id}` : {})).values()].map(
      overlaid,
    );
    const sessions = new Map(
      rows.flatMap((row) => (row.sessionId && traceOf(row) ? [[traceOf(row), asId(row.sessionId)] as const] : [])),
    );
    for (const [id = "", run] of groupBy(
      rows,
      (row) => sessions.get(traceOf(row)) ?? traceOf(row) ?? asId(row.sessionId),
    )) {
      const work = run.filter(({ table }) => table !== "score");
      if (work.length === 0) continue;
      const trace = runOfObservations(id, work.map(observationOf));
      if (!work.some(({ table }) => table === "observation"))
        trace.warnings.push("the export holds no observations, so no call can be seen: export those too");
      const metadata = asObject(unpacked(work.find(({ table }) => table === "trace")?.metadata));
      trace.run.taskId = asId(metadata?.task_id);
      gradeByScores(trace, NAME, run.filter(({ table }) => table === "score").map(scoreOf));
      yield trace.finish(NAME, source);
    }
  },
};

function scoreOf({ name, value, stringValue, comment }: JsonObject): Score {
  return { name: String(name), value: stringValue || value, comment: asString(comment) || undefined };
}

function observationOf(row: Row): Observation {
  const start = epochMs(row.startTime ?? row.timestamp) ?? 0;
  const isTrace = row.table === "trace";
  const traceId = String(isTrace ? row.id : row.traceId);
  return {
    traceId,
    id: isTrace ? `trace ${traceId}` : String(row.id),
    parentId: asId(row.parentObservationId) || undefined,
    kind: row.type === "GENERATION" ? "model" : row.type === "TOOL" ? "tool" : "other",
    name: isTrace ? "" : (asString(row.name) ?? ""),
    start,
    end: epochMs(row.endTime) ?? start + (isTrace ? (asNumber(row.latency) ?? 0) * 1000 : 0),
    input: unpacked(row.input) ?? undefined,
    output: unpacked(row.output) ?? undefined,
    error: row.level === "ERROR" ? (asString(row.statusMessage) ?? "error") : undefined,
    attributes: asObject(unpacked(asObject(unpacked(row.metadata))?.attributes)) ?? {},
    model: asString(row.model ?? row.providedModelName),
    usage: withCost(
      usageOfRow(row),
      row.totalCost || row.calculatedTotalCost || asObject(row.costDetails)?.total || undefined,
    ),
  };
}

/** Each kind of token is counted apart: `input` leaves out `input_cache_read`. */
function usageOfRow(row: JsonObject): Usage {
  const details: [string, Json][] = Object.entries(asObject(unpacked(row.usageDetails)) ?? asObject(row.usage) ?? {});
  const count = (kind: RegExp): number => sum(details.map(([name, value]) => (kind.test(name) ? tokens(value) : 0)));
  return {
    inputTokens: count(/input|^prompt_tokens$/),
    cachedInputTokens: count(/cache_read|cached/),
    outputTokens: count(/output|^completion_tokens$/),
    reasoningTokens: count(/reasoning/),
  };
}
