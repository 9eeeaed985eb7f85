import { basename, dirname } from "node:path";
import { asId, asObject, type JsonObject } from "../../support/json.js";
import type { TraceEvent, Usage } from "../../trace/events.js";
import type { Run } from "../../trace/trace.js";
import { totalUsage, usageOf } from "../common/usage.js";
import { isThere } from "../input/consulted.js";
import { openSource } from "../input/source.js";

interface Reply {
  usage: Usage | undefined;
  /** The last event that it made. */
  event: TraceEvent | undefined;
  copiedFrom: string | undefined;
}

/** What each reply of a session cost. One reply spans several records, and the last has its final usage. */
export class ClaudeSpending {
  private readonly replies = new Map<string | number, Reply>();

  add(record: JsonObject, message: JsonObject, event: TraceEvent | undefined): void {
    const key = asId(message.id) ?? this.replies.size;
    const copiedFrom = asId(asObject(record.forkedFrom)?.sessionId);
    this.replies.set(key, { usage: usageOf(message.usage), event: event ?? this.replies.get(key)?.event, copiedFrom });
  }

  /** Puts each reply's cost on its last event, and gives the totals. */
  close(path: string): Pick<Run, "usage" | "copiedUsage"> {
    this.markRepeatsOfSession(path);
    const replies = [...this.replies.values()];
    for (const { event, usage, copiedFrom } of replies) if (event && usage && !copiedFrom) event.usage = usage;
    const copies = replies.filter(({ copiedFrom }) => copiedFrom);
    const [from, copied] = [copies.at(-1)?.copiedFrom, totalUsage(copies.map(({ usage }) => usage))];
    return {
      usage: totalUsage(replies.map(({ usage }) => usage)),
      ...(from && copied && { copiedUsage: { from, usage: copied } }),
    };
  }

  /** A side chain's file, `SESSION/subagents/agent-*.jsonl`, may open with its session's messages under their own ids. */
  private markRepeatsOfSession(path: string): void {
    const session = dirname(dirname(path));
    const [first] = this.replies.keys();
    if (typeof first !== "string" || basename(dirname(path)) !== "subagents" || !isThere(`${session}.jsonl`)) return;
    let isRepeating = false;
    const wanted = (bytes: Buffer): boolean => {
      isRepeating ||= bytes.includes(first);
      return isRepeating;
    };
    for (const { value } of openSource(`${session}.jsonl`).records({ wanted })) {
      const reply = this.replies.get(asId(asObject(value.message)?.id) ?? "");
      if (reply) reply.copiedFrom = basename(session);
    }
  }
}
