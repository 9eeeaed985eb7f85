import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { chromiumPath, launchBrowser, NO_CHROMIUM, openReport } from "../support/browser.js";
import { scratch, traceAgent } from "../support/cli.js";
import { describeIf } from "../support/data.js";
import { agent, call, opening, resultsFile, simulation, task, user } from "../tool-use/library.js";

/** A suite that is handed `open`. Whatever it opens must log no error, and ask for nothing but files. */
export function describeInBrowser(name, body) {
  describeIf(chromiumPath, NO_CHROMIUM, name, () => {
    let browser: Awaited<ReturnType<typeof launchBrowser>>;
    const opened = [];
    beforeAll(async () => {
      browser = await launchBrowser();
    });
    afterAll(() => browser.close());
    afterEach(async () => {
      for (const { page, problems, requests } of opened.splice(0)) {
        await page.context().close();
        expect(problems).toEqual([]);
        expect(requests.filter((url) => !url.startsWith("file:"))).toEqual([]);
      }
    });
    body(async (folder, options) => {
      const report = await openReport(browser, folder, options);
      opened.push(report);
      return report;
    });
  });
}

/** Waits for what the page draws after a click or a key. */
export const soon = (read) => expect.poll(read, { timeout: 30_000, interval: 20 });
export const textOf = (locator) => soon(async () => (await locator.allTextContents()).join("\n"));
export const region = (page, name) => page.getByRole("region", { name, exact: true });
export const names = (page) => textOf(page.locator("#runs a[data-line]"));
export const currentStep = (page) => soon(() => page.locator("[aria-current=step]").getAttribute("data-step"));
export const isInView = (locator) =>
  soon(() =>
    locator.evaluate(
      (each) => each.getBoundingClientRect().bottom > 0 && each.getBoundingClientRect().top < innerHeight,
    ),
  );
export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
export const copied = (page) => soon(() => page.evaluate("navigator.clipboard.readText()"));
export const overflowOf = (page) => page.evaluate("document.documentElement.scrollWidth - innerWidth");
export const NARROW = { viewport: { width: 360, height: 700 } };

/** Runs a command that takes `--output`, and returns that folder. */
export async function written(args, options) {
  const folder = scratch();
  const { exitCode, stderr } = await traceAgent([...args, "--output", folder], options);
  expect(exitCode, stderr).toBe(0);
  return folder;
}

export const swap = (book) => ["swap_book", { loan_id: "LN-4410", new_book_id: book }];
const swapping = (book) => [agent(`Shall I swap it for ${book}?`), user("Yes."), call(...swap(book)), agent("Done.")];
const ENDINGS = { p: swapping("BK-2002"), w: swapping("BK-2001"), m: [agent("I cannot swap it.")] };

/** One letter a task, which wants the paperback: p passes, w takes the wrong book, and m makes no swap. */
export function libraryRuns(outcomes, request = "Swap my atlas for the paperback.") {
  const runs = [...outcomes].map((outcome, index) => ({ id: String(index), outcome }));
  return resultsFile(
    runs.map(({ id }) => task({ id, gold: [swap("BK-2002")], scenario: request })),
    runs.map(({ id, outcome }) =>
      simulation({ id, reward: Number(outcome === "p"), turns: [...opening(request), ...ENDINGS[outcome]] }),
    ),
  );
}
