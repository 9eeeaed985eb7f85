import { plainText } from "../../src/support/text.js";

type Cell = string | number | null | undefined;

const STARTS_FORMULA = /^\s*[=+@-]/;

/** A spreadsheet would run a text that starts like a formula, so such a text gets an apostrophe before it. */
function cellText(cell: Cell): string {
  if (typeof cell === "number") return String(cell);
  const text = plainText(cell ?? "");
  return `"${(STARTS_FORMULA.test(text) ? `'${text}` : text).replaceAll('"', '""')}"`;
}

export function downloadCsv(name: string, rows: readonly (readonly Cell[])[]): void {
  // The mark at the start tells Excel that this is UTF-8.
  const text = `\ufeff${rows.map((row) => `${row.map(cellText).join(",")}\r\n`).join("")}`;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  link.download = name;
  link.click();
}
