import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { evaluate } from "../../src/index.js";
import { bash, edit, say, session, user } from "../sessions/support.js";
import { scratch, traceAgent } from "../support/cli.js";
import { CLIPBOARD, copied, describeInBrowser, libraryRuns, names, region, soon, textOf, written } from "./support.js";

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name }).click()]);
  const path = join(scratch(), file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

const work = (task) =>
  session([user(task), edit("tax.py", "1", "2"), bash("pytest", "2 passed in 0.1s"), say("Done.")]);

describeInBrowser("reviewing", (open) => {
  test("a review survives a reload, and its export grades the runs for eval and calibrate", async () => {
    const runs = scratch({ "a.jsonl": work("Fix a."), "b.jsonl": work("Fix b."), "c.jsonl": work("Fix c.") });
    const { page } = await open(await written(["eval", "--input", runs]), { hash: "#sort=run" });
    await page.getByRole("link", { name: "a", exact: true }).click();
    await page.getByRole("button", { name: "Disagree" }).click();
    await page.getByLabel("Outcome").selectOption("fail");
    await page.getByLabel("The right step").fill("1");
    await page.getByLabel("The right cause").fill("wrong result");
    await page.getByLabel("Note").fill('Rounds up, "always",\nno matter what.');
    await page.reload();
    await soon(() => page.getByLabel("Note").inputValue()).toContain("no matter what.");
    await page.getByLabel("Next run").click();
    await soon(() => page.getByLabel("Note").inputValue()).toBe("");
    await page.getByRole("button", { name: "Agree", exact: true }).click();
    await page.getByLabel("Outcome").selectOption("pass");
    await page.keyboard.press("Escape");
    await page.getByLabel("Filter by review").selectOption("none");
    await names(page).toBe("c");

    const reviews = await download(page, "Export 2 reviews");
    expect(readFileSync(reviews, "utf8")).toContain('"fail","disagree",1,"wrong result","Rounds up, ""always"",\nno');
    const { results } = await evaluate(runs, { grades: [reviews] });
    expect(results.map(({ verified_pass }) => verified_pass)).toEqual([false, true, null]);
    const { stdout, stderr } = await traceAgent([
      "calibrate",
      "--input",
      runs,
      "--labels",
      reviews,
      "--format",
      "json",
    ]);
    expect(JSON.parse(stdout), stderr).toMatchObject({ runs: 2, failed: 1 });
  });

  test("one run of a file that holds many is reviewed alone", async () => {
    const input = libraryRuns("pwp");
    const { page } = await open(await written(["eval", "--input", input]), { hash: "#run=task-2" });
    await page.getByLabel("Outcome").selectOption("fail");
    const { results } = await evaluate(input, { grades: [await download(page, "Export reviews")] });
    expect(results.map(({ verified_pass }) => verified_pass)).toEqual([true, false, false]);
  });

  test("the filtered list exports as CSV in which no text is a formula, and a link holds the view", async () => {
    const runs = scratch({ "a.jsonl": work('=HYPERLINK("x") in tax'), "b.jsonl": work("Fix the cart.") });
    const { page } = await open(await written(["eval", "--input", runs]), CLIPBOARD);
    await page.getByLabel("Search runs").fill("hyperlink");
    await names(page).toBe("a");
    const lines = readFileSync(await download(page, "Export this list as CSV"), "utf8")
      .trim()
      .split("\r\n");
    expect(lines).toEqual([
      expect.stringContaining('"file","id"'),
      expect.stringContaining(`,"'=HYPERLINK(""x"") in tax"`),
    ]);
    await page.getByTitle("Copy a link to this view").click();
    await copied(page).toMatch(/index\.html#q=hyperlink$/);
    await textOf(region(page, "Runs").getByRole("status")).toBe("1 of 2 runs");
  });
});
