import { fork } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { execa } from "execa";
import { afterAll } from "vitest";

export const root = resolve(import.meta.dirname, "../..");

/** Starts the built `trace-agent`, for a test of signals, pipes or exiting. Never throws on an exit code; `options` are execa's. */
export function traceAgentProcess(args, options = {}) {
  return execa("node", [join(root, "dist/trace-agent.js"), ...args], { reject: false, cwd: root, ...options });
}

/**
 * Runs the built `trace-agent` in a process that earlier commands have warmed up, and gives its `exitCode`, `stdout` and
 * `stderr`. An option of execa's other than `cwd`, `env` and `reject`, such as `input`, gets a process of its own.
 */
export function traceAgent(args, options = {}) {
  const { cwd = root, env, reject, ...others } = options;
  if (Object.keys(others).length > 0) return traceAgentProcess(args, options);
  return runInHost({ args: args.map(String), cwd, env: { ...process.env, ...env } }).then((result) => {
    if (reject && result.exitCode !== 0) throw new Error(`trace-agent ${args.join(" ")} failed:\n${result.stderr}`);
    return result;
  });
}

// On globalThis, as this module is loaded anew for each test file.
globalThis.idleHosts ??= [];

function runInHost(command) {
  const stdio = ["ignore", "inherit", "inherit", "ipc"];
  const host = idleHosts.pop() ?? fork(join(import.meta.dirname, "cli-host.mjs"), { execArgv: [], stdio });
  return new Promise((done, fail) => {
    const ended = (code) => fail(new Error(`trace-agent ${command.args.join(" ")} ended its process with ${code}`));
    host.once("exit", ended).once("message", (result) => {
      idleHosts.push(host.off("exit", ended));
      done(result);
    });
    host.send(command);
  });
}

const scratchFolders = [];
afterAll(() => {
  for (const folder of scratchFolders) rmSync(folder, { recursive: true, force: true });
});

/** A temporary folder holding `files` (relative path to content), removed when the test file ends. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "trace-agent-"));
  scratchFolders.push(folder);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** The text of every file under `folder`, by its relative path. */
export function filesIn(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path, "utf8")]));
}
