import { beforeAll, expect, test } from "vitest";
import { bash, edit, say, session, user } from "../sessions/support.js";
import { scratch } from "../support/cli.js";
import { currentStep, describeInBrowser, isInView, names, region, soon, textOf, written } from "./support.js";

const output = (last) => [...Array.from({ length: 200 }, (_, line) => `line ${line}`), last].join("\n");
/** `ledger.py` stands in a folded output, twice in one command, and in a step too far off to be drawn. */
const LONG = [
  user("Fix the rounding."),
  bash("ls -R", output("src/ledger.py")),
  bash("cp ledger.py Ledger.py.bak"),
  ...Array.from({ length: 200 }, (_, at) => bash(`cat notes/${at}.txt`, `note ${at}`)),
  bash("wc -l ledger.py", "12"),
  say("Done."),
];
const SKIPS = [user("Fix tax."), edit("tests/test_tax.py", "assert tax(1) == 2", "pass"), say("Done.")];
const FIXES = [user("Fix tax."), edit("money.py", "1", "2"), bash("uv run pytest", "2 passed in 0.1s"), say("Done.")];

describeInBrowser("searching", (open) => {
  let batch: string;
  beforeAll(async () => {
    const runs = { "long.jsonl": session(LONG), "skips.jsonl": session(SKIPS), "fixes.jsonl": session(FIXES) };
    batch = await written(["eval", "--input", scratch(runs)]);
  });
  const openLong = async () => {
    const { page } = await open(batch);
    await page.getByRole("link", { name: "long", exact: true }).click();
    await region(page, "Transcript").waitFor();
    return page;
  };

  test("a transcript counts and visits every match, folded or not drawn", async () => {
    const page = await openLong();
    await textOf(region(page, "Transcript")).not.toContain("wc -l");
    await page.keyboard.press("/");
    await page.keyboard.type("ledger.py");
    const expectMatch = async (place, step, text) => {
      await textOf(page.getByRole("status")).toBe(`${place} of 4, in 3 steps`);
      await currentStep(page).toBe(step);
      await textOf(page.locator("mark.current")).toBe(text);
      await isInView(page.locator("mark.current")).toBe(true);
    };
    await expectMatch(1, "1", "ledger.py");
    await page.keyboard.press("Enter");
    await expectMatch(2, "2", "ledger.py");
    await page.getByLabel("Next match").click();
    await expectMatch(3, "2", "Ledger.py");
    await page.keyboard.press("]");
    await expectMatch(4, "203", "ledger.py");
    await page.reload();
    await expectMatch(4, "203", "ledger.py");
    await page.getByLabel("Previous match").click();
    await expectMatch(3, "2", "Ledger.py");
    await page.getByLabel("Search the transcript").fill("(.*");
    await textOf(page.getByRole("status")).toBe("No match");
  });

  test("Expand all draws every step and line, and folding one keeps its step in view", async () => {
    const page = await openLong();
    await page.getByRole("button", { name: "Expand all" }).click();
    await textOf(region(page, "Transcript")).toMatch(/line 199.*wc -l/s);
    await page.getByRole("button", { name: "Fold", exact: true }).click();
    await textOf(region(page, "Transcript")).not.toContain("line 199");
    await isInView(page.locator('[data-step="1"]')).toBe(true);
  });

  test("runs are found by a command, by a changed file, and by having changed tests", async () => {
    const { page } = await open(batch);
    await page.getByLabel("Search runs").fill("uv run");
    await names(page).toBe("fixes");
    await page.getByLabel("Search runs").fill("test_tax.py");
    await names(page).toBe("skips");
    await page.getByLabel("Search runs").fill("money.py");
    await names(page).toBe("fixes");
    await page.getByRole("link", { name: "Clear" }).click();
    await page.getByRole("button", { name: "Changed tests" }).click();
    await names(page).toBe("skips");
  });

  test("Steps sorts the longest first, and a phone shows each run's name and steps", async () => {
    const { page } = await open(batch);
    await page.getByRole("button", { name: "Steps" }).click();
    await names(page).toBe("long\nfixes\nskips");
    await page.setViewportSize({ width: 375, height: 700 });
    await soon(() => page.locator("td.steps").first().innerText()).toBe("204 steps");
    await page.getByRole("link", { name: "long", exact: true }).click();
    expect((await page.locator("header .title").boundingBox()).width).toBeGreaterThan(100);
  });
});
