import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import { lab } from "../lab/support.js";
import { scratch } from "../support/cli.js";
import { describeIf } from "../support/data.js";
import { firefoxPath, launchFirefox, NO_FIREFOX } from "../support/firefox.js";
import { libraryRuns, soon, written } from "./support.js";

async function labReports() {
  const home = scratch();
  await lab(home, ["run", "--input", libraryRuns("pwppwppp")]);
  return join(home, "reports");
}

describeIf(firefoxPath, NO_FIREFOX, "in Firefox", () => {
  let firefox: Awaited<ReturnType<typeof launchFirefox>>;
  beforeAll(async () => {
    firefox = await launchFirefox();
  });
  afterAll(() => firefox?.close());

  test.each([
    ["eval", () => written(["eval", "--input", libraryRuns("wp")]), "1 of 2 runs passed", "Shall I swap it"],
    [
      "compare",
      () => written(["compare", libraryRuns("pp"), libraryRuns("wp")]),
      "1 task regressed",
      "What each run did",
    ],
    ["the lab", labReports, "From stub to oracle", "Swap my atlas"],
  ])("the page of %s opens from disk, and loads what a click asks for", async (_, make, first, then) => {
    const text = () => firefox.evaluate("document.querySelector('main')?.textContent");
    await firefox.visit(pathToFileURL(join(await make(), "index.html")).href);
    await soon(text).toContain(first);
    await firefox.evaluate("document.querySelector('a[data-line]').click()");
    await soon(text).toContain(then);
    expect(firefox.problems).toEqual([]);
  });
});
