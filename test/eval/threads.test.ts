import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { evaluate, registerPattern } from "../../src/index.js";
import { filesIn, root, scratch, traceAgent } from "../support/cli.js";
import { simulation, tau2Results } from "../support/tau.js";

const failed = readFileSync(join(root, "examples/codex_failed_run_001.jsonl"), "utf8");

async function evalWith(workers, cwd, ...flags) {
  const args = ["eval", "--input", "in", "--format", "json", "--workers", String(workers), ...flags];
  const { stdout, stderr, exitCode } = await traceAgent(args, { cwd });
  return { stdout, stderr, exitCode };
}

/** Past the size at which a file is streamed, and its simulations are shared out. */
function largeResults() {
  const padding = 'a "quoted" \\ word, '.repeat(20_000);
  const simulations = Array.from({ length: 47 }, (_, n) =>
    simulation(`s${n}`, { booking: n % 3 ? "B100" : "B200", padding }),
  );
  return JSON.stringify(tau2Results(simulations), null, 1);
}

describe("eval on several threads", () => {
  const batch = {
    "in/a.jsonl": failed,
    "in/b/results.json": JSON.stringify(tau2Results([simulation("s1"), simulation("s2", { booking: "B200" })])),
    "in/broken.jsonl": failed.replace('"item.completed"', '"item.completed" oops'),
    "in/notes.txt": "no trace",
    "trace-agent.config.json": '{"patterns": {"test_manipulation": "off"}}',
  };

  test("prints and writes the same bytes as one thread, errors and settings included", async () => {
    const cwd = scratch(batch);
    const alone = await evalWith(1, cwd, "--output", "out");
    const written = filesIn(join(cwd, "out"));
    expect(alone.exitCode).toBe(2);
    expect(alone.stdout).toContain('"silenced": true');
    const other = scratch(batch);
    expect(await evalWith(3, other, "--output", "out")).toEqual(alone);
    expect(filesIn(join(other, "out"))).toEqual(written);
  });

  test("shares out the simulations of one large file, and keeps their order", async () => {
    const cwd = scratch({ "in/results.json": largeResults() });
    const shared = await evalWith(3, cwd);
    expect(JSON.parse(shared.stdout).results.map(({ id }) => id)).toEqual(
      Array.from({ length: 47 }, (_, n) => `s${n}`),
    );
    expect(shared).toEqual(await evalWith(1, cwd));
  });

  test("stops at the same place in a large file that is damaged, and names its line", async () => {
    const damaged = largeResults().replace('"id": "s31"', '"id": s31');
    const cwd = scratch({ "in/results.json": damaged });
    const shared = await evalWith(3, cwd);
    const { results, errors } = JSON.parse(shared.stdout);
    expect(results).toHaveLength(31);
    expect(errors[0].message).toContain(`line ${damaged.slice(0, damaged.indexOf("s31")).split("\n").length}`);
    expect(shared).toEqual(await evalWith(1, cwd));
  });

  test("names a report that a thread could not write", async () => {
    const cwd = scratch({ ...batch, "out/a": "in the way" });
    const { stderr, exitCode } = await evalWith(2, cwd, "--output", "out");
    expect(exitCode).toBe(2);
    expect(stderr).toMatch(/out.a.*a file is in the way of this folder\. Choose another path\./);
  });

  test("keeps the work where a registered pattern can see it", async () => {
    const folder = scratch({ "a.jsonl": failed, "b.jsonl": failed });
    const detect = ({ steps }) => [{ step: steps[0], reason: "seen" }];
    const remove = registerPattern({ name: "mine", errorType: "mine", weight: 0.1, repair: "Mend it.", detect });
    const { results } = await evaluate(folder, { workers: 2 }).finally(remove);
    expect(results.map(({ findings }) => findings[0].pattern)).toEqual(["mine", "mine"]);
  });
});
