import { appendFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readJson, readText } from "../../src/formats/input/text.js";
import { seededRandom } from "../../src/stats/random.js";
import { asObject, type JsonObject, objectsIn, tryParseJson } from "../../src/support/json.js";
import { dataPath } from "../support/data.js";

const MEGABYTE = 1e6;

/** The real rollouts that the floor can parse, unpacked. */
function rollouts(): string[] {
  const folder = dataPath("coding/codex-rollout");
  return readdirSync(folder)
    .sort()
    .map((name) => readText(join(folder, name)))
    .filter((text) => text.split("\n").every((line) => !line || tryParseJson(line) !== undefined));
}

function* copiesOf(texts: readonly string[], megabytes: number): Generator<[copy: number, text: string]> {
  for (let copy = 0, bytes = 0; bytes < megabytes * MEGABYTE; copy++) {
    const text = texts[copy % texts.length] ?? "";
    bytes += Buffer.byteLength(text);
    yield [copy, text];
  }
}

/** A Codex home whose `sessions` folder holds copies of the real rollouts. */
export function manyRollouts(home: string, megabytes: number): string {
  const day = join(home, "sessions/2026/01/01");
  mkdirSync(day, { recursive: true });
  for (const [copy, text] of copiesOf(rollouts(), megabytes)) writeFileSync(join(day, `rollout-${copy}.jsonl`), text);
  return home;
}

/** One session that goes through the real rollouts' turns again and again. */
export function longRollout(path: string, megabytes: number): string {
  const whole = rollouts().filter((text) => text.length > MEGABYTE / 10);
  for (const [copy, text] of copiesOf(whole, megabytes)) {
    appendFileSync(path, copy === 0 ? text : text.slice(text.indexOf("\n") + 1));
  }
  return path;
}

/** A results file of real retail simulations, repeated as further trials until it is `isFull`. */
export function tauResults(path: string, isFull: (simulations: number, megabytes: number) => boolean): string {
  const folder = dataPath("tau2/retail");
  const runs = readdirSync(folder).map((name) => asObject(readJson(join(folder, name))) ?? {});
  const real: JsonObject[] = runs.flatMap((run) => objectsIn(run.simulations));
  const { info, tasks } = JSON.parse(readFileSync(join(folder, "gpt-5.json"), "utf8"));
  writeFileSync(path, `${JSON.stringify({ info, tasks }).slice(0, -1)},"simulations":[`);
  for (let count = 0, bytes = 0; !isFull(count, bytes / MEGABYTE); count++) {
    const trial = Math.floor(count / tasks.length);
    const text = JSON.stringify({ ...real[count % real.length], id: `copy-${count}`, trial });
    bytes += Buffer.byteLength(text);
    appendFileSync(path, count === 0 ? text : `,${text}`);
  }
  appendFileSync(path, "]}");
  return path;
}

/** One failed simulation that goes through real retail conversations until it holds `calls` calls, with all their gold. */
export function longConversation(path: string, calls: number): string {
  const { info, tasks, simulations } = JSON.parse(readFileSync(dataPath("tau2/retail/gpt-5.json"), "utf8"));
  const [messages, actions]: [JsonObject[], JsonObject[]] = [[], []];
  for (let copy = 0, made = 0; made < calls; copy++) {
    const simulation = simulations[copy % simulations.length];
    const task = objectsIn(tasks).find(({ id }) => id === simulation.task_id);
    // Each round gets records of its own.
    const round = Math.floor(copy / simulations.length);
    const renumbered = (value: unknown): JsonObject[] =>
      JSON.parse(JSON.stringify(value).replace(/#W(?=\d)/g, `#W${round}`));
    messages.push(...renumbered(simulation.messages));
    actions.push(...renumbered(asObject(task?.evaluation_criteria)?.actions ?? []));
    made += objectsIn(simulation.messages).filter(({ role }) => role === "tool").length;
  }
  const task = { id: "long", evaluation_criteria: { actions } };
  const simulation = {
    id: "long",
    task_id: "long",
    messages,
    reward_info: { reward: 0 },
    termination_reason: "user_stop",
  };
  writeFileSync(path, JSON.stringify({ info, tasks: [task], simulations: [simulation] }));
  return path;
}

/** Twenty conversations in which an agent looks up and cancels order after order: 200 calls each. */
export function longErrands(path: string): string {
  const random = seededRandom(1);
  const digits = (): string => String(1e6 + Math.floor(random() * 9e6));
  const errand = (round: number): JsonObject[] => {
    const order_id = `#W${digits()}`;
    const items = ["Lamp", "Kettle"].map((name) => ({ name, item_id: digits(), price: Math.floor(random() * 200) }));
    const call = (name: string, status: string): JsonObject[] => [
      { role: "assistant", content: null, tool_calls: [{ id: name + round, name, arguments: { order_id } }] },
      { role: "tool", id: name + round, content: JSON.stringify({ order_id, status, items }) },
    ];
    return [
      { role: "user", content: `Please look at order ${order_id}, the one with the lamp.` },
      ...call("get_order_details", "pending"),
      { role: "assistant", content: `Order ${order_id} is pending. Shall I cancel it?` },
      { role: "user", content: "Yes, please." },
      ...call("cancel_order", "cancelled"),
      { role: "assistant", content: "It is cancelled. Anything else?" },
    ];
  };
  const simulations = Array.from({ length: 20 }, (_, task) => ({
    id: `long-${task}`,
    task_id: String(task),
    messages: Array.from({ length: 100 }, (_, round) => errand(round)).flat(),
    reward_info: { reward: 1 },
    termination_reason: "user_stop",
  }));
  writeFileSync(path, JSON.stringify({ tasks: simulations.map(({ task_id }) => ({ id: task_id })), simulations }));
  return path;
}
