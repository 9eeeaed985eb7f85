// Answers as the recordings in a tau2 results file did: `node replay-agent.mjs FILE...`.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const isSeen = ({ role, content, tool_calls }) =>
  role === "assistant" ? content || tool_calls?.length : role === "user" && content;
const nameOf = (call) => (call.function ?? call).name;
const keyOf = (messages) =>
  JSON.stringify(
    messages
      .filter(isSeen)
      .map(({ role, content, tool_calls }) => [content || "", (role !== "user" && tool_calls?.map(nameOf)) || []]),
  );

const answers = new Map();
for (const file of process.argv.slice(2)) {
  for (const { messages } of JSON.parse(readFileSync(file, "utf8")).simulations) {
    for (const [at, message] of messages.entries())
      if (message.role === "assistant") answers.set(keyOf(messages.slice(0, at)), message);
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const { content = "Goodbye.", tool_calls } = answers.get(keyOf(JSON.parse(line).messages)) ?? {};
  const calls = tool_calls?.map(({ id, name, arguments: values }) => ({
    id,
    type: "function",
    function: { name, arguments: JSON.stringify(values) },
  }));
  console.log(JSON.stringify({ role: "assistant", content, tool_calls: calls }));
}
