import { on, once } from "node:events";
import { execa } from "execa";
import { WebSocket } from "ws";
import { programOnPath } from "./browser.js";
import { scratch } from "./cli.js";

export const firefoxPath = process.env.TRACE_AGENT_FIREFOX ?? programOnPath(["firefox-esr", "firefox"]);
export const NO_FIREFOX = "Firefox is not on PATH (install it, or set TRACE_AGENT_FIREFOX)";

/** Without names to look up, Firefox can't call home. */
const PREFERENCES = 'user_pref("network.dns.disabled", true);\nuser_pref("network.proxy.type", 0);\n';

/** The system's own Firefox, driven over WebDriver BiDi on loopback. Playwright drives only its own build. */
export async function launchFirefox() {
  const profile = scratch({ "user.js": PREFERENCES });
  const flags = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"];
  const firefox = execa(firefoxPath, flags, { env: { HOME: profile }, reject: false });
  const socket = new WebSocket(`${await addressOf(firefox)}/session`);
  await once(socket, "open");

  const problems = [];
  const waiting = [];
  socket.addEventListener("message", ({ data }) => {
    const message = JSON.parse(data);
    if (message.id !== undefined) waiting[message.id](message);
    else if (message.params.level === "error") problems.push(message.params.text);
  });
  const send = async (method, params) => {
    const reply = await new Promise((done) =>
      socket.send(JSON.stringify({ id: waiting.push(done) - 1, method, params })),
    );
    if (reply.type === "error") throw new Error(`${method}: ${reply.message}`);
    return reply.result;
  };
  await send("session.new", { capabilities: {} });
  await send("session.subscribe", { events: ["log.entryAdded"] });
  const { context } = await send("browsingContext.create", { type: "tab" });
  return {
    problems,
    visit: (url) => send("browsingContext.navigate", { context, url, wait: "complete" }),
    evaluate: async (expression) =>
      (await send("script.evaluate", { expression, target: { context }, awaitPromise: true })).result?.value,
    async close() {
      socket.close();
      firefox.kill();
      await firefox;
    },
  };
}

async function addressOf(firefox) {
  let printed = "";
  for await (const [chunk] of on(firefox.stderr, "data", { close: ["end"] })) {
    printed += chunk;
    const address = /ws:\/\/\S+(?=\s)/.exec(printed);
    if (address) return address[0];
  }
  throw new Error(`Firefox did not start: ${printed}`);
}
