// A scripted agent for the sample shop, for `trace-agent cases run`. It needs no model.
// It is careless with details, as the sample's recorded agents are, unless it is started with --mended.
import { createInterface } from "node:readline";

const mended = process.argv.includes("--mended");
const KINDS = {
  cancel: /cancel|call off/,
  return: /return|send back|refund for/,
  swap: /exchange|swap|to change/,
  move: /default address|my profile/,
  redirect: /ship|you send|deliver/,
  repay: /pay for/,
};

for await (const line of createInterface({ input: process.stdin })) {
  const step = nextStep(JSON.parse(line).messages);
  const call = step.name && { type: "function", function: { name: step.name, arguments: JSON.stringify(step.args) } };
  console.log(
    JSON.stringify({ role: "assistant", content: call ? null : step, tool_calls: call ? [call] : undefined }),
  );
}

/** A call, or the text of a message. */
function nextStep(messages) {
  const kindOf = ({ role, content }) => role === "user" && Object.keys(KINDS).find((it) => KINDS[it].test(content));
  const asked = messages.findLastIndex(kindOf);
  const records = messages.flatMap(({ role, content }) =>
    role === "tool" && content[0] === "{" ? JSON.parse(content) : [],
  );
  const write = asked >= 0 && writeFor(kindOf(messages[asked]), messages[asked].content, records);
  if (!write) return "I can't help with that.";
  const since = messages.slice(asked + 1);
  if (since.some(({ tool_calls }) => tool_calls?.[0].function.name === write.name)) return "Done. Anything else?";
  return since.at(-1)?.role === "user" ? write : `I will ${write.name.replaceAll("_", " ")}. Shall I go ahead?`;
}

function writeFor(kind, text, records) {
  const user = records.find((record) => record.payment_methods);
  if (kind === "move") return { name: "modify_user_address", args: { user_id: user.user_id, ...addressIn(text) } };
  const order = records.findLast((record) => record.order_id);
  if (!order) return undefined;
  const { order_id } = order;
  const payment_method_id = Object.values(user.payment_methods).find(({ source, last_four }) =>
    text.toLowerCase().includes(last_four ?? source.replace("_", " ")),
  )?.id;
  const wish = text.replace(/my order with the [^.,]+/, "");
  const named = order.items.filter(({ name }) => wish.includes(`the ${name.toLowerCase()}`));
  const items = mended ? named : named.slice(0, 1);
  const item_ids = items.map(({ item_id }) => item_id);
  const reason = mended && text.includes("mistake") ? "ordered by mistake" : "no longer needed";
  if (kind === "cancel") return { name: "cancel_pending_order", args: { order_id, reason } };
  if (kind === "redirect") return { name: "modify_pending_order_address", args: { order_id, ...addressIn(text) } };
  if (kind === "repay") return { name: "modify_pending_order_payment", args: { order_id, payment_method_id } };
  if (kind === "return")
    return { name: "return_delivered_order_items", args: { order_id, item_ids, payment_method_id } };
  const name = order.status === "pending" ? "modify_pending_order_items" : "exchange_delivered_order_items";
  const new_item_ids = items.map((item) => variantFor(item, wish, records));
  return { name, args: { order_id, item_ids, new_item_ids, payment_method_id } };
}

function addressIn(text) {
  const [, address1, address2, city, state, zip, country] =
    / (\d+ [^,.]+), ([^,]+), ([^,]+), (\w+) (\d+), (\w+)/.exec(text) ?? [];
  return { address1, address2: mended ? address2 : "", city, state, zip, country };
}

/** The variant with the options that the customer names. The others should stay as they are. */
function variantFor(item, text, records) {
  const wanted = text.split(`the ${item.name.toLowerCase()} for a `)[1]?.split(" one")[0].split(", ") ?? [];
  const fits = ({ options }) =>
    wanted.every((value) => Object.values(options).includes(value)) &&
    (!mended || Object.entries(options).every(([key, value]) => wanted.includes(value) || item.options[key] === value));
  const product = records.find(({ product_id, variants }) => variants && product_id === item.product_id);
  return Object.values(product?.variants ?? {}).find(fits)?.item_id;
}
