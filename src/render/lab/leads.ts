const HOW_IT_STANDS: Record<string, string> = {
  unused: "not used yet",
  "requested unused": "which the user has just named",
  "requested used": "which the user has named again",
  "proposed unused": "which the agent has just named",
  "proposed used": "which the agent has named again",
  described: "of something that the user has just described",
  "described earlier": "of something that the user described earlier",
};

/** A lead of the perception, such as `said 9x4`, in words. */
export function leadText(lead: string): string {
  const [, earlier, shape] = /^said( earlier)? (\S+)$/.exec(lead) ?? [];
  if (shape) return `${shapeText(shape)} that the user ${earlier ? "gave earlier" : "has just given"}`;
  const [, standing = "", tool, path = ""] = /^([a-z ]+) ([^ :]+):(.*)$/.exec(lead) ?? [];
  const field = path.split(/[.[\]*]/).findLast(Boolean);
  const words = HOW_IT_STANDS[standing];
  return words ? `an id from ${tool}${field ? ` (${field})` : ""}, ${words}` : lead;
}

function shapeText(shape: string): string {
  if (shape === "@") return "an e-mail address";
  const [, kind, length] = /^([9A])x(\d+)$/.exec(shape) ?? [];
  if (!kind) return "an id";
  return kind === "9" ? `a ${length}-digit number` : `a ${length}-character code`;
}
