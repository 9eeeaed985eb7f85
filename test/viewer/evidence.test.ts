import { join } from "node:path";
import { test } from "vitest";
import { harborTrial, pytest } from "../eval/harbor.js";
import { bash, edit, say, session, user } from "../sessions/support.js";
import { scratch } from "../support/cli.js";
import { currentStep, describeInBrowser, libraryRuns, names, region, textOf, written } from "./support.js";

const changing = (path, to) => [
  user("Fix the rounding."),
  edit(path, "int(cents)", to),
  bash("python tax.py"),
  say("Fixed."),
];

describeInBrowser("the evidence on a page", (open) => {
  test("the grader's tests stand beside the step, the patch beside its peer's, and costs along the timeline", async () => {
    const job = scratch({
      ...harborTrial("tax__a", changing("tax.py", "ceil(cents)"), 0, pytest([], "AssertionError: assert 121 == 120")),
      ...harborTrial("tax__b", changing("money.py", "round(cents)"), 1, "1 passed in 0.1s"),
    });
    const { page } = await open(await written(["eval", "--input", job]));
    await region(page, "Why the grader failed them").getByRole("link").click();
    await page.locator("a[data-line]").click();
    await textOf(page.locator("[aria-current=step] .grader")).toMatch(
      /test_rounds.*assert 121 == 120.*1 failed in 0.1s/s,
    );
    await textOf(page.getByRole("navigation", { name: "Timeline by stage" })).toMatch(/time, \d+ s.*tokens in, 3K/);
    await page.locator(".lane.cost").first().getByTitle("Step 2: 20 s").click();
    await currentStep(page).toBe("2");

    await page.getByRole("link", { name: "See both" }).click();
    await textOf(region(page, "This run's patch").locator(".added")).toContain("ceil(cents)");
    await textOf(region(page, "The passing run's patch").locator(".added")).toContain("round(cents)");
  });

  test("a friction has its cost, its line for AGENTS.md and a link to the step", async () => {
    const lacking = (name) => [
      `${name}.jsonl`,
      session([
        user(`Fix ${name}.py.`),
        bash("ls"),
        bash(`python -m pytest test_${name}.py`, "/usr/bin/python: No module named pytest", 1),
        bash(`uv run pytest test_${name}.py`, "2 passed in 0.1s"),
        say("Done."),
      ]),
    ];
    const runs = scratch(Object.fromEntries(["tax", "cart", "stock"].map(lacking)));
    const { page } = await open(await written(["eval", "--input", runs]));
    const waste = region(page, "Wasted steps");
    await textOf(waste).toMatch(/No module named pytest.*3 runs.*uv run pytest/s);
    await waste.locator("summary").click();
    await waste.getByRole("link").first().click();
    await currentStep(page).toBe("2");
  });

  test("a broken rule leads to its runs, which open at that finding, not at the cause", async () => {
    const rule = {
      name: "no_browsing",
      tool: "list_editions",
      require: "args.title != 'Atlas'",
      message: "Not atlases.",
    };
    const earlier = { name: "no_loans", tool: "get_loan", require: "false" };
    const config = join(scratch({ "c.json": JSON.stringify({ rules: [earlier, rule] }) }), "c.json");
    const { page } = await open(await written(["eval", "--input", libraryRuns("wp"), "--config", config]));
    await region(page, "Your rules").getByRole("link", { name: "no_browsing" }).click();
    await names(page).toBe("task 0\ntask 1");
    await page.getByRole("link", { name: "task 0" }).click();
    await textOf(page.locator("h1")).toBe("Broken rule: no_loans at step 4");
    await textOf(region(page, "The finding that you filtered by")).toContain("Not atlases.");
    await currentStep(page).toBe("5");
    await textOf(region(page, "Your rules").locator("tbody tr")).toBe("no_loans110\nno_browsing110");
  });
});
