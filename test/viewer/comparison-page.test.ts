import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { call, opening, resultsFile, simulation, task } from "../tool-use/library.js";
import {
  describeInBrowser,
  isInView,
  libraryRuns,
  NARROW,
  overflowOf,
  region,
  swap,
  textOf,
  written,
} from "./support.js";

describeInBrowser("the page of compare", (open) => {
  test("leads from the difference to a flipped task, side by side, and into either run", async () => {
    const input = readFileSync(libraryRuns("mppppppppppp"));
    const { page, requests } = await open(await written(["compare", "-", libraryRuns("pwwwwwwwwwwp")], { input }));
    await textOf(region(page, "Verdict")).toMatch(/The candidate is worse-75\.0 points.*95% interval -\d.* to -\d/s);
    await textOf(region(page, "Runs lost, by cause")).toMatch(/wrong argument.*grew 0% → 83%, \+83\.3/);
    await textOf(region(page, "1 task improved")).toContain("library task 0 missing write");
    expect(requests).toHaveLength(1);

    await region(page, "10 tasks regressed").getByRole("link", { name: "library task 10" }).click();
    await textOf(region(page, "Baseline")).toMatch(/passed.*BK-2002/);
    await textOf(region(page, "Candidate")).toMatch(/Wrong argument at step 6.*failed/);
    expect(await page.locator(".aligned .same").count()).toBe(3);
    await textOf(page.locator(".aligned .differs")).toMatch(/BK-2002.*BK-2001/s);

    await region(page, "Candidate").locator("h1 a").click();
    await textOf(page.locator("[aria-current=step]")).toContain("Shall I swap it for BK-2001?");
    await page.keyboard.press("Escape");
    await region(page, "Baseline").waitFor();
    await page.keyboard.press("n");
    await textOf(region(page, "Baseline")).toContain("Missing write");

    await page.setViewportSize(NARROW.viewport);
    expect(await overflowOf(page)).toBe(0);
    await page.keyboard.press("Escape");
    await page.locator(".chart svg").first().waitFor();
    expect(await overflowOf(page)).toBe(0);
  });

  test("puts like calls side by side, marks what differs, and says whose call was whose", async () => {
    const runOf = (reward, ...turns) =>
      resultsFile(
        [task({ gold: [swap("BK-2002")] })],
        [simulation({ reward, turns: [...opening("Swap it."), ...turns] })],
      );
    const detours = [
      call("get_branch", { name: "Hill" }, "Error: no such branch"),
      call("show_card", {}, "ok", "user"),
    ];
    const sides = [runOf(1, call(...swap("BK-2002"))), runOf(0, ...detours, call(...swap("BK-2001")))];
    const { page } = await open(await written(["compare", ...sides]));
    await page.locator("a[data-line]").click();
    const lines = page.locator(".aligned .differs");
    await textOf(lines).toMatch(
      /^.*rejected.*get_branch.*\n.*the user's call.*show_card.*\n.*swap_book.*≠.*swap_book.*$/,
    );
    await textOf(lines.locator("mark")).toBe('new_book_id="BK-2002"\nnew_book_id="BK-2001"');
  });

  test("returns to the flipped task that was open", async () => {
    const { page } = await open(await written(["compare", libraryRuns("p".repeat(36)), libraryRuns("w".repeat(36))]));
    await page.getByRole("button", { name: /Show/ }).click();
    const last = page.locator("a[data-line]").nth(35);
    await last.click();
    await region(page, "Baseline").waitFor();
    await page.keyboard.press("Escape");
    await isInView(last).toBe(true);
  });

  test("says when there is too little data, and nothing flipped", async () => {
    const { page } = await open(await written(["compare", libraryRuns("pp"), libraryRuns("pp")]));
    await textOf(page.locator("main")).toMatch(/Too little data.*no clear difference.*0 tasks regressed/s);
  });
});
