import { once } from "node:events";
import { createServer } from "node:net";
import { execa } from "execa";
import { Redis } from "ioredis";
import { afterAll, afterEach, vi } from "vitest";
import { findProgram } from "../../src/support/process.js";
import { scratch, traceAgentProcess } from "../support/cli.js";
import { describeIf } from "../support/data.js";

export const describeWithRedis = (name, body) =>
  describeIf(findProgram("redis-server"), "redis-server is not on PATH", name, body);

export const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 25 });

const servers = [];
const programs = [];
afterEach(() => Promise.all(programs.splice(0).map((program) => program.stop("SIGKILL"))));
afterAll(() => Promise.all(servers.map((server) => server.stop())));

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((closed) => server.close(closed));
  return port;
}

/** A real Redis on loopback, which keeps nothing on disk. */
export async function startRedis({ port, password } = {}) {
  port ??= await freePort();
  const args = [
    "--bind",
    "127.0.0.1",
    "--port",
    `${port}`,
    "--save",
    "",
    ...(password ? ["--requirepass", password] : []),
  ];
  const server = execa("redis-server", args, { cwd: scratch(), reject: false });
  const client = new Redis({ host: "127.0.0.1", port, password, retryStrategy: () => 25, maxRetriesPerRequest: null });
  await client.on("error", () => {}).ping();
  const jobKeys = async () => (await client.keys("trace-agent:*")).filter((key) => /:\w+-[0-9a-f]{32}$/.test(key));
  const redis = {
    port,
    url: `redis://127.0.0.1:${port}`,
    client,
    jobs: async () => Promise.all((await jobKeys()).map((key) => client.hgetall(key))),
    stop: () => {
      client.disconnect();
      server.kill("SIGKILL");
      return server;
    },
  };
  servers.push(redis);
  return redis;
}

/** Starts the CLI, and ends it with the test. `log` is its stderr so far. */
export function start(args, options = {}, run = traceAgentProcess) {
  const ended = run(args, options);
  const program = {
    ended,
    log: "",
    says: (words) => until(() => program.log.includes(words)),
    count: (verb) => program.log.split("\n").filter((line) => line.startsWith(`${verb} `)).length,
    stop: (signal) => {
      ended.kill(signal);
      return ended;
    },
  };
  ended.stderr.on("data", (chunk) => {
    program.log += chunk;
  });
  programs.push(program);
  return program;
}

/** A worker in a folder of its own. */
export async function startWorker({ url }, args = [], env = {}, run = traceAgentProcess) {
  const worker = start(["worker", "--queue", url, "--workers", "1", ...args], { cwd: scratch(), env }, run);
  await worker.says("is ready");
  return worker;
}

export const twoWorkers = (...args) => Promise.all([startWorker(...args), startWorker(...args)]);
