import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export function programOnPath(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find((path) => existsSync(path));
}

export const chromiumPath = process.env.TRACE_AGENT_CHROMIUM ?? programOnPath(NAMES);
export const NO_CHROMIUM = "Chromium is not on PATH (install it, or set TRACE_AGENT_CHROMIUM)";

export function launchBrowser() {
  return chromium.launch({ executablePath: chromiumPath, args: QUIET });
}

/** Opens a folder's index.html from disk, offline, noting every console error, dialog and request. */
export async function openReport(browser, folder, { hash = "", ...options } = {}) {
  const context = await browser.newContext({ offline: true, viewport: { width: 1280, height: 800 }, ...options });
  const page = await context.newPage();
  const problems = [];
  const requests = [];
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("dialog", (dialog) => {
    problems.push(`dialog: ${dialog.message()}`);
    dialog.dismiss();
  });
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(`${pathToFileURL(join(folder, "index.html"))}${hash}`);
  return { page, problems, requests };
}
