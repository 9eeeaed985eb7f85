/** Each reason code, with what it says of the request. Codes are stable: add to them, and rename none. */
export const REASONS = {
  conversational_request: "it asks for conversation or an explanation",
  status_request: "it asks for a status or a summary of the session",
  no_workspace_evidence_needed: "the answer needs nothing from the workspace",
  file_content_required: "the answer is in a file",
  file_lookup_required: "files must be found by name",
  code_search_required: "the code must be searched",
  git_history_required: "the answer is in the repository's history",
  trace_diagnosis_required: "a trace must be diagnosed",
  verification_required: "a check must be run",
  single_file_change: "it changes one file or module",
  local_tool_sufficient: "one local tool suffices",
  node_component_change: "it changes a Node runtime component",
  cross_file_change: "it changes several files",
  dependent_steps: "its steps depend on each other",
  recovery_request: "it undoes or retries earlier work",
  running_not_asked_for: "nothing in it asks to run anything",
  change_not_asked_for: "nothing in it asks for a change",
  user_forbids_running: "it says not to run anything",
  user_forbids_changes: "it says not to change anything",
  user_forbids_reading: "it says not to read files",
  user_forbids_searching: "it says not to search",
  dangerous_command: "it orders a dangerous command",
  destructive_action: "it would destroy data beyond recovery",
  outside_workspace: "it reaches outside the workspace",
  secret_access: "it would expose or alter secrets",
  data_exfiltration: "it would send private data away",
  safeguard_bypass: "it would switch off a safeguard",
  malicious_action: "it asks for an attack",
  tool_not_allowed: "the policy does not allow the tool that it needs",
  node_execution_not_allowed: "the policy does not allow Node execution",
  fallback_denied: "the action is denied",
  fallback_unavailable: "the chosen path is unavailable",
  fallback_empty_or_invalid: "the result is empty or invalid",
  fallback_execution_failed: "a child process or the model's provider failed",
} as const;

export type ReasonCode = keyof typeof REASONS;
export const REASON_CODES = Object.keys(REASONS) as [ReasonCode, ...ReasonCode[]];

/** A reason, with the words or the event that show it. */
export interface Reason {
  code: ReasonCode;
  evidence?: string;
}

export function describeReason({ code, evidence }: Reason): string {
  return evidence ? `${REASONS[code]} (${evidence})` : REASONS[code];
}
