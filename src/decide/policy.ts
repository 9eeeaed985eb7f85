import { DEFAULT_SETTING, type Setting } from "../request/setting.js";

export const POLICY_FILE = "trace-agent.policy.json";

export const TOOL_NAMES = [
  "read_file",
  "glob_search",
  "code_search",
  "test_runner",
  "write_file",
  "git_history",
  "trace_eval",
] as const;
export type ToolName = (typeof TOOL_NAMES)[number];

export const CHECKS = ["lint", "typecheck", "build", "test"] as const;
export type CheckKind = (typeof CHECKS)[number];

/** What a workspace allows. `loadPolicy` reads it from `trace-agent.policy.json`. */
export interface Policy extends Setting {
  allowedTools: readonly ToolName[];
  allowNodeExecution: boolean;
  /** A program and its arguments for each check. One that is absent is found from the project's own files. */
  commands: Partial<Record<CheckKind, readonly string[]>>;
  /** For a check, and for each step of an action graph. */
  timeoutSeconds: number;
  /** A larger file is not searched or changed, and only this much of it is read. */
  maxFileBytes: number;
}

/** The policy of a workspace that has no policy file. */
export const DEFAULT_POLICY: Policy = {
  ...DEFAULT_SETTING,
  allowedTools: TOOL_NAMES,
  allowNodeExecution: true,
  commands: {},
  timeoutSeconds: 300,
  maxFileBytes: 256 * 1024,
};
