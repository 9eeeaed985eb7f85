import { beforeAll, expect, test } from "vitest";
import { agent, call, opening, resultsFile, simulation, task, user } from "../tool-use/library.js";
import {
  currentStep,
  describeInBrowser,
  isInView,
  libraryRuns,
  names,
  region,
  soon,
  swap,
  textOf,
  written,
} from "./support.js";

const focused = (page) => soon(() => page.evaluate("document.activeElement.textContent"));

describeInBrowser("keeping the reader's place", (open) => {
  let batch: string;
  beforeAll(async () => {
    batch = await written(["eval", "--input", libraryRuns("pw".repeat(60))]);
  });

  test("the way back from a far row ends at that row, and j goes on from it", async () => {
    const { page } = await open(batch, { hash: "#sort=run" });
    await region(page, "Runs").getByRole("button", { name: /Show/ }).click();
    const row = page.getByRole("link", { name: "task 111", exact: true });
    await row.click();
    await region(page, "Transcript").waitFor();
    await page.goBack();
    await isInView(row).toBe(true);
    await page.keyboard.press("j");
    await focused(page).toBe("task 112");
  });

  test("a shared filter opens at its rows, and a cause leaves the status free", async () => {
    const { page } = await open(batch, { hash: "#cause=wrong+argument", viewport: { width: 800, height: 400 } });
    await isInView(page.locator("#runs h2")).toBe(true);
    await page.getByRole("link", { name: "Clear" }).click();
    await region(page, "Why runs failed").getByText("wrong argument").click();
    await textOf(page.getByRole("status")).toBe("60 of 120 runs");
    expect(await page.getByLabel("Filter by status").inputValue()).toBe("");
  });

  test("keys work in a dropdown, and the theme survives a reload", async () => {
    const { page } = await open(batch, { colorScheme: "light" });
    await page.getByLabel("Filter by status").focus();
    await page.keyboard.press("t");
    await page.reload();
    await soon(() => page.evaluate("getComputedStyle(document.body).backgroundColor")).toBe("rgb(15, 18, 24)");
  });

  test("an unknown step or cause is said to be so", async () => {
    const { page } = await open(batch, { hash: "#run=task-1&step=999" });
    await textOf(page.getByRole("note")).toBe("The link names step 999, and this run has 9 steps.");
    await page.evaluate("location.hash = '#cause=gremlins'");
    await textOf(page.getByRole("note")).toContain("No run of this report has the cause “gremlins”");
    await names(page).toBe("");
  });

  test("of several calls in one message, a sentence leads to its own, and only steps are numbered", async () => {
    const [[looks, found], [swaps, done]] = [call("get_branch", { name: "Harbour" }), call(...swap("BK-2001"))];
    const second = { ...swaps.tool_calls[0], id: "d" };
    const both = [{ ...looks, tool_calls: [...looks.tool_calls, second] }, found, { ...done, id: "d" }];
    const turns = [...opening("Swap my atlas."), agent("Shall I swap it?"), user("Yes."), both, agent("Done.")];
    const input = resultsFile([task({ gold: [swap("BK-2002")] })], [simulation({ turns })]);
    const { page } = await open(await written(["eval", "--input", input]), { hash: "#step=1" });
    await currentStep(page).toBe("1");
    await page.getByLabel("Diagnosis").locator("> p").getByRole("link").first().click();
    await textOf(page.locator("[aria-current=step] .call strong")).toBe("swap_book");
    await textOf(page.locator("main")).not.toMatch(/message \d/i);
  });
});
