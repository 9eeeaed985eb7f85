import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { rateWithInterval } from "../../src/render/table.js";
import { percent } from "../../src/support/text.js";
import { entry, lab, readJson, readLines, shopResults } from "../lab/support.js";
import { shopLab } from "../llm/support.js";
import { scratch, traceAgent } from "../support/cli.js";
import { modelServer } from "../support/model-server.js";
import { call, resultsFile, simulation, task, user } from "../tool-use/library.js";
import { CLIPBOARD, copied, describeInBrowser, isInView, NARROW, overflowOf, region, soon, textOf } from "./support.js";

describeInBrowser("the page of the lab", (open) => {
  const home = scratch({ "results.json": JSON.stringify(shopResults(15)) });
  const reports = join(home, "reports");
  beforeAll(async () => {
    const { exitCode, stderr } = await lab(home, ["run", "--input", "results.json"]);
    expect(exitCode, stderr).toBe(0);
  });

  test("draws the graph, the ladder and the heatmaps with the artifacts' own figures", async () => {
    const { proof, default_variant } = readJson(reports, "turn_evaluation.json");
    const { nodes, edges } = readJson(reports, "recommended_graph.json");
    const { page, requests } = await open(reports);
    await textOf(page.getByRole("note")).toContain("synthetic");
    await textOf(page.locator("h1")).toContain(percent(entry(proof, default_variant, "test").e2e_success, 1));
    await soon(() => page.locator(".graph .edge").count()).toBe(edges.length);
    for (const { evidence } of nodes) await textOf(region(page, "The recommended graph")).toContain(evidence);

    await page.getByLabel("Metric").selectOption("argument_match");
    for (const { split, argument_match, intervals } of proof.filter((each) => each.split !== "all")) {
      await textOf(page.getByLabel(`argument_match on ${split}`)).toContain(
        rateWithInterval(argument_match, intervals.argument_match),
      );
    }
    const { heatmaps } = readJson(reports, "cognitive_dataset_report.json");
    const counts = heatmaps.flatMap((heatmap) => heatmap.counts.flat());
    expect(counts).not.toEqual([]);
    expect((await page.locator(".heat tbody td").allTextContents()).map(Number)).toEqual(counts);
    expect(requests).toHaveLength(1);

    await page.setViewportSize(NARROW.viewport);
    await soon(() => overflowOf(page)).toBe(0);
  });

  test("leads from a field to a row that missed it, node by node", async () => {
    const variant = "recommended_deterministic";
    const { page } = await open(reports);
    await page.getByLabel("Variant").selectOption(variant);
    await page.getByLabel("Split").selectOption("all");
    await textOf(page.locator("#rows").getByRole("status")).toMatch(/of all.*fixed rules/);
    await page.getByLabel("By field").getByRole("link").first().click();
    const { tool, field } = Object.fromEntries(new URLSearchParams(new URL(page.url()).hash.slice(1)));
    const missed = readLines(reports, "turn_outcomes.jsonl").filter(
      ({ expected_calls, outcomes }) =>
        expected_calls[0].name === tool &&
        outcomes[variant].fields.some(({ argument, status }) => argument === field && status !== "right"),
    );
    await textOf(page.locator("#rows a[data-line]")).toBe(missed.map((row) => `row ${row.row_index}`).join("\n"));

    await page.locator("#rows a[data-line]").first().click();
    await textOf(page.locator("tr.differs th")).toContain(field);
    const { stdout } = await lab(home, [
      "explain",
      "--row-index",
      String(missed[0].row_index),
      "--graph",
      variant,
      "--format",
      "json",
    ]);
    const { context, slots } = JSON.parse(stdout);
    await textOf(region(page, "Node by node")).toContain(
      `${slots.reasoning.tool} (${percent(slots.reasoning.confidence)})`,
    );
    expect(await region(page, "Conversation").locator("article").count()).toBe(context.length);
    const value = page.locator(".calls a").first();
    await value.click();
    await textOf(page.locator("mark")).toContain(await value.textContent());
  });

  test("tells a newcomer what the graph is, and its advice agrees with the table that it leads to", async () => {
    const { page } = await open(reports);
    await textOf(region(page, "Result")).toMatch(/The graph is a small model, fitted to copy your agent's calls/);
    await textOf(region(page, "From stub to oracle")).toContain("An oracle is told the answer");
    await textOf(page.locator("main")).not.toMatch(/right_call|\bfolds?\b/);
    const advice = region(page, "Where the graph could copy it better").locator("li", { hasText: "missed on" }).first();
    const [count] = /missed on \d+ of \d+ held-out train rows/.exec(await advice.textContent());
    await advice.getByRole("link").click();
    await isInView(page.locator("#rows h2")).toBe(true);
    await textOf(page.getByLabel("By field")).toContain(count);
  });

  test("a miss says how the agent's choice ranked, and its command runs from any folder", async () => {
    const { page } = await open(reports, { hash: "#split=all&variant=recommended_learned", ...CLIPBOARD });
    await page.locator("#rows a[data-line]").first().click();
    await textOf(region(page, "How the graph ranked the agent's choices")).toMatch(/came \d+ of \d+|chance|none of/);
    await page.getByTitle("Copy the command").click();
    await copied(page).toMatch(/^trace-agent lab explain/);
    const [, ...args] = (await page.evaluate("navigator.clipboard.readText()")).split(" ");
    const { exitCode, stderr } = await traceAgent(args, { cwd: scratch() });
    expect(exitCode, stderr).toBe(0);
  });

  test("returns to the row that was open", async () => {
    const { page } = await open(reports, { hash: "#split=all" });
    await page.locator("#rows").getByRole("button", { name: /Show/ }).click();
    const far = page.locator("#rows a[data-line]").nth(25);
    await far.click();
    await region(page, "Conversation").waitFor();
    await page.keyboard.press("Escape");
    await isInView(far).toBe(true);
  });

  test("marks a whole value, also a reworded one, and counts any of parallel calls as right", async () => {
    const booking = { surname: "Li", insured: "no", seats: 5, date: "2024-05-27" };
    const [[books, booked], [logs, logged]] = [call("book", booking), call("note_visit", {})];
    const both = [
      { ...logs, tool_calls: [...logs.tool_calls, { ...books.tool_calls[0], id: "d" }] },
      logged,
      { ...booked, id: "d" },
    ];
    const turns = [user("I'd like economy, gate 51. I am Li: 5 seats on May 27, no insurance."), both];
    const ids = Array.from({ length: 8 }, (_, id) => String(id));
    const input = resultsFile(
      ids.map((id) => task({ id, gold: [["book", booking]] })),
      ids.map((id) => simulation({ id, reward: 1, turns })),
    );
    const folder = scratch();
    await lab(folder, ["run", "--input", input]);
    const { page } = await open(join(folder, "reports"), { hash: "#split=all" });
    await textOf(page.locator("#rows").getByRole("status")).toMatch(/^8 rows of all: 0 missed/);
    await page.locator("#rows a[data-line]").first().click();
    await textOf(page.locator("h1")).toBe("The graph made the agent's call");
    for (const [value, marked] of [
      ["Li", "Li"],
      ["no", "no"],
      ["5", "5"],
      ["2024-05-27", "May 27"],
    ]) {
      await page.evaluate((mark) => {
        location.hash = `#row=0&mark=${mark}`;
      }, value);
      await textOf(page.locator("mark")).toBe(marked);
    }
  });

  test("shows what a model answered, beside the agent's call", async () => {
    const shop = await shopLab();
    const [server, folder] = [await modelServer(shop.rightArguments), scratch()];
    const flags = ["--graph", "reports/recommended_graph.json", "--reports-dir", folder, "--limit", "6"];
    await lab(shop.folder, ["evaluate", ...flags, ...server.flags, "--no-cache"]);
    const { page } = await open(folder, { hash: "#variant=recommended_llm" });
    await textOf(region(page, "From stub to oracle")).toMatch(/weights, then a model: \d+ calls? to scripted/);
    await page.locator("#rows a[data-line]").last().click();
    await textOf(page.locator("h1")).toBe("The graph made the agent's call");
    await textOf(region(page, "In a terminal")).toMatch(/--graph recommended_llm .*--graph-file/);
  });

  test("shows a model's variants, and its failed calls as misses", async () => {
    const [server, folder] = [await modelServer(["no JSON"]), scratch()];
    const flags = ["--graph", "reports/recommended_graph.json", "--reports-dir", folder, "--limit", "2"];
    await lab(home, ["evaluate", ...flags, ...server.flags, "--no-cache", "--retries", "0"]);
    const { page } = await open(folder, { hash: "#variant=recommended_llm" });
    await textOf(page.getByRole("note")).toContain("smoke test");
    await textOf(region(page, "From stub to oracle")).toMatch(
      /a model: \d+ calls to scripted; 2 rows with an unusable/,
    );
    await page.locator("#rows a[data-line]").first().click();
    await textOf(page.locator("h1")).toBe("The model gave no usable answer");
  });
});
