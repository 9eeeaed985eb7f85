import type { LabPaths } from "../../src/render/page/lab-data.js";

/** A path beside the page, as the shell needs it. A page that a server sends knows no place on disk. */
function onDisk(path: string): string {
  if (location.protocol !== "file:") return quoted(path || ".");
  const { pathname } = new URL(`./${path.split("/").map(encodeURIComponent).join("/")}`, location.href);
  return quoted(
    decodeURIComponent(pathname)
      .replace(/^\/(?=[A-Z]:)/i, "")
      .replace(/(?<=.)\/$/, ""),
  );
}

function quoted(word: string): string {
  return /^[\w./:=,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

export function explainCommand(row: number, variant: string, { outDir, graph }: LabPaths): string {
  const folders = `--out-dir ${onDisk(outDir)} ${graph ? `--graph-file ${onDisk(graph)}` : `--reports-dir ${onDisk("")}`}`;
  return `trace-agent lab explain --row-index ${row} --graph ${quoted(variant)} ${folders}`;
}
