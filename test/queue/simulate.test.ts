import { join } from "node:path";
import { expect, test } from "vitest";
import { filesIn, scratch } from "../support/cli.js";
import { modelServer } from "../support/model-server.js";
import { labOn, shopJson } from "../support/shop-lab.js";
import { describeWithRedis, start, startRedis, startWorker, twoWorkers, until } from "./cluster.js";

const SAMPLE = "examples/shop/results.json";
const lab = await labOn(SAMPLE);
const taskIds = shopJson("results.json").tasks.map(({ id }) => id);

function simulate(tasks, more, options) {
  const output = scratch();
  const chosen = taskIds.slice(0, tasks).flatMap((id) => ["--task", id]);
  const common = ["--input", SAMPLE, "--domain-dir", "examples/shop", "--output", output, "--format", "json"];
  const program = start(["lab", "simulate", ...lab.flags, ...common, ...chosen, ...more], options);
  program.outcome = async () => {
    const { exitCode, stdout } = await program.ended;
    const { "model_usage.json": usage, ...files } = filesIn(output);
    return { exitCode, stdout, files, requests: usage && JSON.parse(usage).requests_sent };
  };
  return program;
}

const withModel = (server) => [...server.flags, "--variant", "recommended_learned", "--no-cache"];
const GOODBYE = "That is all. ###STOP###";
const QUICK_TO_STALL = ["--stall-timeout", "3"];

describeWithRedis("lab simulate on a queue", () => {
  test("recorded talk gives the local run's files", async () => {
    const redis = await startRedis();
    await twoWorkers(redis);
    const local = await simulate(12, []).outcome();
    expect(Object.keys(local.files)).toContain(join("full_oracle", "results.json"));
    expect(await simulate(12, ["--queue", redis.url]).outcome()).toEqual(local);
    expect(await redis.jobs()).toEqual([]);
  });

  test("a model is asked by a worker that may, with that worker's key, which stays off the queue", async () => {
    const [redis, server, otherServer] = [
      await startRedis(),
      await modelServer([GOODBYE]),
      await modelServer([GOODBYE]),
    ];
    const bystander = await startWorker(redis, ["--allow-model", otherServer.baseUrl]);
    const submitter = simulate(3, [...withModel(server), "--queue", redis.url], {
      env: { OPENAI_API_KEY: "submitter-key" },
    });
    await submitter.says("no worker of this version may ask this model's server");
    expect(JSON.stringify(await redis.jobs())).not.toContain("submitter-key");
    await startWorker(redis, ["--allow-model", server.baseUrl], { OPENAI_API_KEY: "worker-key" });
    const queued = await submitter.outcome();
    expect(server.requests.map(({ headers }) => headers.authorization)).toEqual(Array(3).fill("Bearer worker-key"));
    expect(bystander.count("started")).toBe(0);
    expect(queued).toEqual(await simulate(3, withModel(server)).outcome());

    const capped = await simulate(3, [...withModel(server), "--max-calls", "5", "--queue", redis.url]).ended;
    expect([capped.exitCode, capped.stderr]).toEqual([2, expect.stringContaining("--max-calls")]);
  });

  test.each([
    ["SIGKILL", undefined],
    ["SIGINT", 130],
  ])("a worker ended by %s in mid-job loses and doubles nothing", async (signal, exitCode) => {
    const redis = await startRedis();
    const server = await modelServer((_, index) => (index === 0 ? { hang: true } : GOODBYE));
    const flags = ["--allow-model", server.baseUrl, ...QUICK_TO_STALL];
    const doomed = await startWorker(redis, flags);
    const submitter = simulate(3, [...withModel(server), "--queue", redis.url]);
    await until(() => server.requests.length === 1);
    const [survivor, ended] = await Promise.all([startWorker(redis, flags), doomed.stop(signal)]);
    expect(ended.exitCode).toBe(exitCode);
    expect(await submitter.outcome()).toEqual(await simulate(3, withModel(server)).outcome());
    expect([doomed.count("finished"), survivor.count("finished")]).toEqual([0, 3]);
  });

  test("a job that outlives worker after worker is reported, and not tried for ever", async () => {
    const [redis, server] = [await startRedis(), await modelServer([{ hang: true }])];
    const flags = ["--allow-model", server.baseUrl, ...QUICK_TO_STALL];
    const submitter = simulate(1, [...withModel(server), "--queue", redis.url]);
    for (const attempt of [1, 2, 3]) {
      const worker = await startWorker(redis, flags);
      await until(() => server.requests.length === attempt);
      await worker.stop("SIGKILL");
    }
    await startWorker(redis, flags);
    expect((await submitter.ended).exitCode).toBe(2);
    expect(submitter.log).toContain("given up after 3 attempts (the workers that took it were lost)");
    expect(server.requests).toHaveLength(3);
  });
});
