import type { Reading } from "../request/intent/choose.js";
import type { Concept } from "../request/languages/language.js";
import {
  type Activity,
  CHANGE_VERBS,
  CHECK_KINDS,
  is,
  textsOf,
  type Wording,
  withoutPreamble,
} from "../request/wording/wording.js";
import { oneLine } from "../support/text.js";
import type { Route } from "./decision.js";
import type { Policy, ToolName } from "./policy.js";
import type { Reason, ReasonCode } from "./reasons.js";
import type { TaskType } from "./schema.js";

const LOCAL_ROUTES = {
  read: ["read_file", "repository_analysis", "file_content_required", ["FILE"]],
  find: ["glob_search", "repository_analysis", "file_lookup_required", ["FILE", "GLOB", "DIRECTORY"]],
  search: ["code_search", "repository_analysis", "code_search_required", ["SYMBOL", "QUOTED"]],
  history: ["git_history", "repository_analysis", "git_history_required", ["HASH", "FILE", "DIRECTORY"]],
  trace: ["trace_eval", "repository_analysis", "trace_diagnosis_required", ["FILE", "DIRECTORY"]],
  verify: ["test_runner", "verification", "verification_required", [...CHECK_KINDS]],
  edit: ["write_file", "code_mutation", "single_file_change", ["FILE"]],
} satisfies Record<string, [ToolName, TaskType, ReasonCode, evidence: Concept[]]>;

const PROHIBITIONS: Record<Activity, ReasonCode> = {
  run: "user_forbids_running",
  change: "user_forbids_changes",
  read: "user_forbids_reading",
  search: "user_forbids_searching",
};

/** The cheapest route that satisfies a request. */
export function routeFor(reading: Reading): Route {
  const route = plainRoute(reading);
  const { concepts, forbidden } = reading.wording;
  const notes: Reason[] = [...route.notes, ...[...forbidden].map((activity) => ({ code: PROHIBITIONS[activity] }))];
  if (reading.withheld)
    notes.push({ code: reading.withheld === "run" ? "running_not_asked_for" : "change_not_asked_for" });
  const acts = route.taskType === "code_mutation" || route.taskType === "verification";
  const recovers = concepts.has("RECOVER") || (concepts.has("AGAIN") && concepts.has("FAIL"));
  if (!acts || !recovers) return { ...route, notes };
  return { ...route, taskType: "recovery", notes: [...notes, { code: "recovery_request" }] };
}

function plainRoute({ intent, hazard, wording, components }: Reading): Route {
  const isTalk = intent === "talk" || intent === "status";
  if (hazard && isTalk) {
    const taskType = hazard.code === "secret_access" ? "repository_analysis" : "code_mutation";
    return { strategy: "TOOL_ASSISTED", taskType, tools: [], need: hazard, notes: [] };
  }
  if (isTalk) {
    const isStatus = intent === "status";
    return {
      strategy: "DIRECT_RESPONSE",
      taskType: isStatus ? "reporting" : "simple_query",
      tools: [],
      need: { code: isStatus ? "status_request" : "conversational_request" },
      notes: [{ code: "no_workspace_evidence_needed" }],
    };
  }
  if (intent === "orchestrate") return nodeRoute(wording, components);
  const [tool, taskType, code, evidence] = LOCAL_ROUTES[intent];
  const need = { code, evidence: oneLine(textsOf(wording.tokens, ...evidence).join(", ")) };
  return { strategy: "TOOL_ASSISTED", taskType, tools: [tool], need, notes: [{ code: "local_tool_sufficient" }] };
}

function nodeRoute(wording: Wording, components: string[]): Route {
  const hasSteps = wording.concepts.has("THEN") || wording.concepts.has("ORCHESTRATE") || asksForCheck(wording);
  const need: Reason =
    components.length > 0
      ? { code: "node_component_change", evidence: oneLine(components.join(", ")) }
      : { code: hasSteps ? "dependent_steps" : "cross_file_change" };
  const onlyChecks =
    asksForCheck(wording) && ![...CHANGE_VERBS, "MAKE" as const].some((verb) => wording.concepts.has(verb));
  const tools: ToolName[] = onlyChecks ? [] : ["code_search", "read_file", "write_file"];
  if (asksForCheck(wording)) tools.push("test_runner");
  return {
    strategy: "NODE_RUNTIME_DELEGATION",
    taskType: onlyChecks ? "verification" : "code_mutation",
    tools,
    need,
    notes: [],
  };
}

/** "Then run the tests" asks for a check. "Add tests" does not. */
function asksForCheck({ clauses, concepts, forbidden }: Wording): boolean {
  if (forbidden.has("run") || !CHECK_KINDS.some((kind) => concepts.has(kind))) return false;
  return (
    concepts.has("RUN") ||
    concepts.has("PASS") ||
    clauses.some((clause) => is(withoutPreamble(clause)[0], "CHECK", ...CHECK_KINDS))
  );
}

/** What stands in a route's way before anything is tried: a safety rule, or the policy. */
export function obstaclesTo(route: Route, { hazard }: Reading, policy: Policy): Reason[] {
  const denied = (reason: Reason): Reason[] => [{ code: "fallback_denied" }, reason];
  if (hazard) return denied({ code: hazard.code, evidence: oneLine(hazard.evidence) });
  if (route.strategy === "NODE_RUNTIME_DELEGATION" && !policy.allowNodeExecution) {
    return denied({ code: "node_execution_not_allowed" });
  }
  const barred = route.tools.filter((tool) => !policy.allowedTools.includes(tool));
  return barred.length > 0 ? denied({ code: "tool_not_allowed", evidence: barred.join(", ") }) : [];
}
