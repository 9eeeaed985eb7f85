import { once } from "node:events";
import { cpSync, readFileSync, rmSync, statSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { Queue } from "bullmq";
import { execa } from "execa";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { filesIn, root, scratch, traceAgent } from "../support/cli.js";
import { describeWithRedis, freePort, start, startRedis, startWorker, twoWorkers, until } from "./cluster.js";

const example = (name) => readFileSync(join(root, "examples", name), "utf8");
const [failed, honest] = ["failed", "honest"].map((kind) => example(`codex_${kind}_run_001.jsonl`));
const PASSWORD = "made-up-pw";

const project = (files = {}) => scratch({ "runs/a/run.jsonl": failed, "runs/b/run.jsonl": honest, ...files });
const EVAL = ["eval", "--input", "runs", "--output", "out", "--format", "json"];

async function outcome(cwd, ended) {
  const { stdout, exitCode } = await ended;
  const files = filesIn(join(cwd, "out"));
  rmSync(join(cwd, "out"), { recursive: true });
  return { stdout, exitCode, files };
}
const locally = (cwd, args = EVAL) => outcome(cwd, traceAgent(args, { cwd }));
const queued = (cwd, { url }, args = EVAL) => outcome(cwd, traceAgent([...args, "--queue", url], { cwd }));

/** Leaves the queue as a submitter does that was killed once its jobs were in. */
async function abandon(cwd, redis, jobs = 2) {
  const submitter = start([...EVAL, "--queue", redis.url], { cwd });
  await until(async () => (await redis.jobs()).length === jobs);
  await submitter.stop("SIGKILL");
}
const allFinished = (redis) => until(async () => (await redis.jobs()).every((job) => job.finishedOn));

describeWithRedis("eval on a queue", () => {
  test("two workers in other folders give the local run's output, and leave nothing in Redis", async () => {
    const redis = await startRedis();
    const workers = await twoWorkers(redis);
    const cwd = project({
      "runs/shop.json": example("shop/results-weaker.json"),
      "runs/cut.json": example("shop/results.json").slice(0, 200_000),
      "runs/notes.txt": "no trace",
      "shop/db.json": example("shop/db.json"),
      "trace-agent.config.json": JSON.stringify({ exempt_paths: ["docs/**"] }),
    });
    const batch = [...EVAL, "--domain-dir", "shop"];
    const single = ["eval", "--input", "./runs/a/run.jsonl", "--output", "out", "--ci"];
    for (const args of [batch, single]) expect(await queued(cwd, redis, args)).toEqual(await locally(cwd, args));
    // A file with a run that the batch says more about is a job twice.
    expect(workers[0].count("finished") + workers[1].count("finished")).toBe(8);
    expect(await redis.jobs()).toEqual([]);
    expect(await redis.client.xlen(`trace-agent:analysis@${manifest.version}:events`)).toBeLessThan(20);
  });

  test("a restarted submitter takes the answers that are there, but none that is out of date", async () => {
    const redis = await startRedis();
    const cwd = project({ "runs/c/run.jsonl": honest, "runs/d/run.jsonl": failed, "runs/e/run.jsonl": failed });
    await abandon(cwd, redis, 5);
    const worker = await startWorker(redis);
    await allFinished(redis);

    const edited = join(cwd, "runs/a/run.jsonl");
    const { atime, mtime } = statSync(edited);
    writeFileSync(edited, failed.replaceAll("pytest", "tsetyp"));
    utimesSync(edited, atime, mtime);
    writeFileSync(join(cwd, "runs/b/run.jsonl.sidecar.json"), '{"verified_pass": false}');
    rmSync(join(cwd, "out/runs-c-run"), { recursive: true });
    expect(await queued(cwd, redis)).toEqual(await locally(cwd));
    expect(worker.count("started")).toBe(5 + 3);
  });

  test("a worker keeps nothing of one command's input for the next", async () => {
    const redis = await startRedis();
    await startWorker(redis);
    const { simulations, ...index } = JSON.parse(example("shop/results.json"));
    const cwd = scratch({ "runs/simulations/1.json": JSON.stringify(simulations[0]) });
    const outputs = [];
    for (const tasks of [index.tasks, []]) {
      writeFileSync(join(cwd, "runs/results.json"), JSON.stringify({ ...index, tasks, simulations: [] }));
      outputs.push(await queued(cwd, redis));
    }
    expect(outputs[1]).toEqual(await locally(cwd));
    expect(outputs[1]).not.toEqual(outputs[0]);
  });

  test("a worker that sees another file than the submitter did says so", async () => {
    const [redis, cwd] = [await startRedis(), project()];
    const submitter = start([...EVAL, "--queue", redis.url], { cwd });
    await until(async () => (await redis.jobs()).length === 2);
    rmSync(join(cwd, "runs/a/run.jsonl"));
    await startWorker(redis);
    expect((await submitter.ended).exitCode).toBe(2);
    expect(submitter.log).toMatch(/on worker .*runs\/a\/run.jsonl: no such file here. Workers must share/);
  });

  test("Ctrl-C withdraws the waiting jobs", async () => {
    const redis = await startRedis();
    const submitter = start([...EVAL, "--queue", redis.url], { cwd: project() });
    await submitter.says("no worker is connected");
    expect(await submitter.stop("SIGINT")).toMatchObject({ exitCode: 130, stdout: "" });
    expect(submitter.log).not.toContain("error");
    expect(await redis.jobs()).toEqual([]);
  });

  test("a Redis that comes back empty loses nothing", async () => {
    const [first, cwd] = [await startRedis(), project()];
    const worker = await startWorker(first);
    worker.ended.kill("SIGSTOP");
    const submitter = start([...EVAL, "--queue", first.url], { cwd });
    await until(async () => (await first.jobs()).length === 2);
    await first.stop();
    const second = await startRedis({ port: first.port });
    worker.ended.kill("SIGCONT");
    expect(await outcome(cwd, submitter.ended)).toEqual(await locally(cwd));
    await second.stop();
    expect((await worker.stop("SIGINT")).exitCode).toBe(130);
  });

  test("two versions are told of each other, and share no job", async () => {
    const redis = await startRedis();
    const other = scratch({ "package.json": '{"type": "module"}' });
    symlinkSync(join(root, "node_modules"), join(other, "node_modules"));
    for (const [name, code] of Object.entries(filesIn(join(root, "dist")))) {
      cpSync(join(root, "dist", name), join(other, "dist", name));
      writeFileSync(join(other, "dist", name), code.replace(`version: "${manifest.version}"`, 'version: "0.0.1"'));
    }
    const older = (args, options) =>
      execa("node", [join(other, "dist/trace-agent.js"), ...args], { ...options, reject: false });
    const worker = await startWorker(redis, [], {}, older);
    const submitter = start([...EVAL, "--queue", redis.url], { cwd: project() });
    await submitter.says(`this is trace-agent ${manifest.version}, and the workers run 0.0.1`);
    await worker.says(`a submitter runs trace-agent ${manifest.version}`);
    expect(worker.count("started")).toBe(0);
  });

  test("a worker refuses what is no job of its queue, and works on", async () => {
    const [redis, cwd] = [await startRedis(), project()];
    const worker = await startWorker(redis);
    const queue = new Queue(`analysis@${manifest.version}`, { connection: redis.client, prefix: "trace-agent" });
    const order = (work) => ({ work, cwd, reads: [], fingerprint: "", submission: "" });
    const agent = { agent: "codex", sandbox: "read-only" };
    const task = { benchmark: "lcb", id: "a", taskFile: "a", tracePath: "a", agent, grade: false };
    for (const data of [
      null,
      order({ kind: "other", job: {} }),
      order({ kind: "eval", job: { file: { path: 3 } } }),
      order({ kind: "benchmark", job: { ...task, testTimeout: 1, memoryLimit: 1 } }),
    ])
      await queue.add("made by a test", data);
    expect((await queued(cwd, redis)).exitCode).toBe(0);
    expect(worker.log.match(/refused a job/g)).toHaveLength(4);
    expect(worker.log).toContain("this benchmark job does not belong in the analysis queue");
    expect(worker.count("started")).toBe(2);
  });

  test("the password opens Redis, and shows nowhere", async () => {
    const [redis, cwd] = [await startRedis({ password: PASSWORD }), project()];
    const withPassword = (password) => redis.url.replace("//", `//:${password}@`);
    const wrong = await traceAgent([...EVAL, "--queue", withPassword(`${PASSWORD}2`)], {
      cwd,
      env: { TRACE_AGENT_DEBUG: "1" },
    });
    expect([wrong.exitCode, wrong.stderr]).toEqual([2, expect.stringContaining("WRONGPASS")]);
    const submitter = start([...EVAL, "--queue", withPassword(PASSWORD)], { cwd });
    await until(async () => (await redis.jobs()).length === 2);
    const stored = JSON.stringify(await redis.jobs());
    const worker = await startWorker(redis, [], { TRACE_AGENT_QUEUE_PASSWORD: PASSWORD });
    expect((await submitter.ended).exitCode).toBe(0);
    expect(wrong.stderr + stored + worker.log + submitter.log).not.toContain(PASSWORD);
  });

  test("a pipe is refused", async () => {
    const { exitCode, stderr } = await traceAgent(["eval", "-i", "-", "--queue", (await startRedis()).url], {
      input: failed,
    });
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("a worker can't read a pipe")]);
  });
});

test("a Redis that can't be used ends the command with one message", async () => {
  const silent = createServer((socket) => socket.resume().on("error", () => {})).listen(0, "127.0.0.1");
  await once(silent, "listening");
  const at = (port) => `redis://:${PASSWORD}@127.0.0.1:${port}`;
  const submit = ["eval", "--input", "examples"];
  const cases = [
    [submit, at(await freePort()), /^error: redis:\/\/127.0.0.1:\d+: cannot use Redis \(ECONNREFUSED\).*$/],
    [["worker"], at(await freePort()), /ECONNREFUSED/],
    [submit, at(silent.address().port), /no answer in/],
    [submit, `${PASSWORD}@127.0.0.1`, /not a Redis address/],
  ];
  const runs = await Promise.all(cases.map(([args, url]) => traceAgent([...args, "--queue", url])));
  silent.close();
  expect(runs.map(({ exitCode, stderr }) => [exitCode, stderr])).toEqual(
    cases.map((it) => [2, expect.stringMatching(it[2])]),
  );
  expect(runs.map(({ stderr }) => stderr).join()).not.toContain(PASSWORD);
});
