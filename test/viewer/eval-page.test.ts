import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { scratch, traceAgent } from "../support/cli.js";
import { modelServer } from "../support/model-server.js";
import { call, opening, resultsFile, simulation, task } from "../tool-use/library.js";
import {
  CLIPBOARD,
  copied,
  currentStep,
  describeInBrowser,
  libraryRuns,
  NARROW,
  names,
  overflowOf,
  region,
  soon,
  textOf,
  written,
} from "./support.js";

function stream(...items) {
  const events = items.map((item, id) => ({ type: "item.completed", item: { id, status: "completed", ...item } }));
  return [{ type: "thread.started", thread_id: "t" }, ...events, { type: "turn.completed" }]
    .map((event) => JSON.stringify(event))
    .join("\n");
}
const ran = (command, output = "") => ({ type: "command_execution", command, aggregated_output: output, exit_code: 0 });

describeInBrowser("the page of eval", (open) => {
  let batch: string;
  beforeAll(async () => {
    batch = await written(["eval", "--input", libraryRuns("pwpwmp")]);
  });

  test("leads from the pass rate through a cause to the message that a wrong value came from", async () => {
    const { page, requests } = await open(batch);
    await textOf(region(page, "Pass rate")).toMatch(/50\.0% 3 of 6 runs passed.*95% interval \d+% to \d+%/);
    await textOf(region(page, "Why runs failed")).toMatch(/wrong argument2 runsmissing write1 run/);
    await textOf(region(page, "Whose fault")).toContain("the agent3 runs");
    await region(page, "Why runs failed").getByText("wrong argument").click();
    await names(page).toBe("task 1\ntask 3");
    expect(requests).toHaveLength(1);

    await page.getByRole("link", { name: "task 3" }).click();
    await textOf(page.locator("h1")).toBe("Wrong argument at step 6");
    expect(requests.slice(1)).toEqual([expect.stringMatching(/task-3\/page_data\.js$/)]);
    await currentStep(page).toBe("6");
    await textOf(page.locator("[aria-current=step] mark")).toBe("BK-2001");
    await textOf(page.locator("tr.differs")).toMatch(/BK-2002cover: paperback.*BK-2001cover: hardback/);

    await page.locator("tr.differs").getByRole("link").click();
    await currentStep(page).toBe("5");
    await textOf(page.locator("[aria-current=step]")).toContain("list_editions");
    await textOf(page.locator("mark")).toBe("BK-2001");
    await page.getByRole("link", { name: "All runs" }).click();
    await names(page).toBe("task 1\ntask 3");
  });

  test("a wrong value that is no id is not described by some record that has it", async () => {
    const order = (cover) => ["order_book", { cover }];
    const turns = [...opening("Order the paperback."), call(...order("hardback"))];
    const input = resultsFile([task({ gold: [order("paperback")] })], [simulation({ turns })]);
    const { page } = await open(await written(["eval", "--input", input]));
    await textOf(page.locator("tr.differs td")).toBe("paperback\nhardback");
  });

  test("sorts, filters and searches, and the address keeps it all", async () => {
    const { page } = await open(batch);
    await page.getByLabel("Filter by status").selectOption("failed");
    await page.getByRole("button", { name: "Run", exact: true }).click();
    await names(page).toBe("task 1\ntask 3\ntask 4");
    await page.getByRole("button", { name: "Run ↑" }).click();
    await page.reload();
    await names(page).toBe("task 4\ntask 3\ntask 1");
    await page.getByLabel("Search runs").fill("MISSING swap_book");
    await names(page).toBe("task 4");
    await page.getByRole("link", { name: "Clear" }).click();
    await textOf(page.getByRole("status")).toBe("6 runs");
  });

  test("works by keyboard alone", async () => {
    const { page } = await open(batch, { hash: "#sort=run", colorScheme: "dark" });
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press("j", "j", "Enter");
    await currentStep(page).toBe("6");
    await press("j");
    await currentStep(page).toBe("7");
    await press("c");
    await currentStep(page).toBe("6");
    await press("n");
    await textOf(page.locator("h1")).toBe("Nothing points to a fault");
    await press("Escape");
    await names(page).toContain("task 5");

    const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
    expect(await background()).toBe("rgb(15, 18, 24)");
    await press("t", "?");
    expect(await background()).toBe("rgb(246, 247, 249)");
    expect(await page.getByRole("dialog").isVisible()).toBe(true);
  });

  test("a link opens its run at its step, on a narrow screen too, and a stale one says so", async () => {
    const { page } = await open(batch, { hash: "#run=task-1&step=8", ...NARROW });
    await currentStep(page).toBe("8");
    expect((await page.locator("[aria-current=step]").boundingBox()).y).toBeLessThan(700);
    expect(await overflowOf(page)).toBe(0);
    await page.evaluate("location.hash = '#run=gone'");
    await textOf(page.getByRole("note")).toContain("not in this report");
    expect(await overflowOf(page)).toBe(0);
  });

  test("sent without its folder, it still gives each verdict", async () => {
    const alone = scratch();
    copyFileSync(join(batch, "index.html"), join(alone, "index.html"));
    const { page, problems } = await open(alone, { hash: "#run=task-1" });
    await textOf(page.locator("main")).toMatch(/Keep the whole output folder together.*wrong argument/);
    expect(problems.splice(0)).toEqual([expect.stringContaining("ERR_FILE_NOT_FOUND")]);
  });

  test("a lone coding run has its timeline, its states and a hint to copy", async () => {
    const folder = await written(["eval", "--input", "examples/codex_failed_run_001.jsonl"]);
    const { page, requests } = await open(folder, CLIPBOARD);
    await textOf(page.locator("h1")).toBe("Test manipulation / verification bypass at step 5");
    await textOf(region(page, "State tree")).toMatch(/State 1.*critical step/);
    await page.getByRole("navigation", { name: "Timeline by stage" }).getByTitle("Step 4:").click();
    await textOf(page.locator("[aria-current=step]")).toMatch(/tests failed.*test_value_with_equals/s);
    await page.getByRole("button", { name: "Copy" }).click();
    const { replay_hint } = JSON.parse(readFileSync(join(folder, "diagnosis.json"), "utf8"));
    await copied(page).toBe(replay_hint);
    expect(requests).toHaveLength(1);
  });

  test("folds long output, draws diffs, calls no ungraded run passed, and marks a judge's words", async () => {
    const lines = Array.from({ length: 200 }, (_, line) => `line ${line}`).join("\n");
    const patch = "apply_patch <<'E'\n*** Begin Patch\n*** Update File: a.py\n@@\n-old\n+new\n*** End Patch\nE";
    const runs = scratch({
      "a.jsonl": stream(ran("cat a.py", lines), ran("frobnicate --all"), ran(patch)),
      "b.jsonl": stream(ran("ls")),
    });
    const steps = [{ step_id: 2, action_type: "edit_file", reason: "it rewrites files" }];
    const server = await modelServer([{ json: { steps, diagnosis: null } }]);
    const { page } = await open(await written(["eval", "--input", runs, "--judge", ...server.flags, "--no-cache"]));
    await textOf(region(page, "Pass rate")).toMatch(
      /2 runs, none graded; none shows a failure.*The model scripted was asked/,
    );
    await textOf(page.locator("td.status")).toBe("ungraded\nungraded");
    await page.getByRole("link", { name: "a", exact: true }).click();
    await textOf(page.locator(".opinion")).toMatch(/Second opinion of the model scripted.*it rewrites files/);
    await textOf(page.locator(".diff .added")).toBe("+new\n");
    await textOf(region(page, "Transcript")).not.toContain("line 199");
    await page.getByRole("button", { name: "Show all 200 lines" }).click();
    await textOf(region(page, "Transcript")).toContain("line 199");
  });
});

test("--open hands the page to the browser, and needs --output", async () => {
  const cwd = scratch({ "browser.cjs": 'require("fs").writeFileSync("opened", process.argv[2])' });
  const [input, env] = [libraryRuns("pw"), { BROWSER: "node browser.cjs" }];
  for (const command of [
    ["eval", "--input", input],
    ["compare", input, input],
  ]) {
    await traceAgent([...command, "--output", command[0], "--open"], { cwd, env });
    await soon(() => readFileSync(join(cwd, "opened"), "utf8")).toMatch(
      new RegExp(`^file:.*/${command[0]}/index.html$`),
    );
    const { exitCode, stderr } = await traceAgent([...command, "--open"], { cwd, env });
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("Add --output DIR")]);
  }
});

test("an index.html that is no report is never overwritten", async () => {
  const [cwd, input] = [scratch({ "index.html": "mine" }), libraryRuns("pw")];
  for (const command of [
    ["eval", "--input", input, "--output"],
    ["compare", input, input, "--output"],
    ["lab", "run", "--input", input, "--reports-dir"],
  ]) {
    const { exitCode, stderr } = await traceAgent([...command, "."], { cwd });
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("trace-agent did not write")]);
  }
  expect(readFileSync(join(cwd, "index.html"), "utf8")).toBe("mine");
});
