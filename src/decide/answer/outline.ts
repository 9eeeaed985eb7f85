import { type Node as JsonNode, parseTree } from "jsonc-parser";
import { isMap, isNode, isScalar, isSeq, parseAllDocuments } from "yaml";

/** A named part of a file: a field, a section or a definition. Lines count from 1. */
export interface Entry {
  /** From the outermost part that holds it to its own name. */
  names: string[];
  first: number;
  last: number;
}

export type FileKind = "data" | "prose" | "code";

const MODIFIERS =
  "(?:(?:export|default|declare|abstract|async|public|private|protected|static|readonly|final|override|pub(?:\\(\\w+\\))?|get|set) )*";
const DECLARATION = new RegExp(
  `^\\s*${MODIFIERS}(?:function\\*?|class|interface|type|enum|const|let|var|val|def|func(?: \\([^)]*\\))?|fn|fun|struct|trait|module) ([\\w$]+)`,
);
const METHOD = new RegExp(
  `^\\s*${MODIFIERS}(?!(?:if|for|while|switch|catch|return|await|function)\\b)#?([\\w$]+)(?:<[^>]*>)?\\((?:[^()=]*\\)(?:: [^;=]+)? \\{)?$`,
);
const ASSIGNMENT = /^([A-Za-z_][\w-]*)\s*(?::?=|\(\) \{)/;
const PROPERTY = /^\s+(?:readonly )?"?([\w$-]+)"?\??:\s/;
const COMMENT = /^\s*(?:\/\/|\/?\*|#|@)/;

export function kindOf(path: string): FileKind {
  if (/\.(?:json[c5]?|ya?ml|toml|ini|cfg)$|(?:^|\/)\.\w+rc$/i.test(path)) return "data";
  return /\.(?:mdx?|rst|txt)$|(?:^|\/)[A-Z]+$/.test(path) ? "prose" : "code";
}

export function outlineOf(path: string, text: string): Entry[] {
  const lines = text.split("\n");
  if (/\.json[c5]?$/i.test(path)) return withLines(jsonFields(parseTree(text), []), lines);
  if (/\.ya?ml$/i.test(path))
    return withLines(
      parseAllDocuments(text).flatMap(({ contents }) => yamlFields(contents, [])),
      lines,
    );
  return { data: tableFields, prose: sections, code: definitions }[kindOf(path)](lines);
}

/** The same, by offsets in the text. */
type Span = { names: string[]; start: number; end: number };

function withLines(spans: readonly Span[], lines: readonly string[]): Entry[] {
  const lineAt = lines.flatMap((line, at) => Array<number>(line.length + 1).fill(at + 1));
  return spans.map(({ names, start, end }) => ({
    names,
    first: lineAt[start] ?? 1,
    last: lineAt[end - 1] ?? lines.length,
  }));
}

function jsonFields(node: JsonNode | undefined, outer: string[]): Span[] {
  if (node?.type !== "property") return node?.children?.flatMap((child) => jsonFields(child, outer)) ?? [];
  const names = [...outer, String(node.children?.[0]?.value)];
  return [{ names, start: node.offset, end: node.offset + node.length }, ...jsonFields(node.children?.[1], names)];
}

function yamlFields(node: unknown, outer: string[]): Span[] {
  if (isSeq(node)) return node.items.flatMap((item) => yamlFields(item, outer));
  return (isMap(node) ? node.items : []).flatMap(({ key, value }) => {
    if (!isScalar(key) || !key.range) return [];
    const names = [...outer, String(key.source ?? key.value)];
    return [
      { names, start: key.range[0], end: (isNode(value) && value.range?.[1]) || key.range[1] },
      ...yamlFields(value, names),
    ];
  });
}

/** TOML and INI: `[table]` lines, and `key = value` lines under them. */
function tableFields(lines: readonly string[]): Entry[] {
  const entries: Entry[] = [];
  let table: Entry | undefined;
  for (const [at, line] of lines.entries()) {
    const [, tableName, key] = /^\s*(?:\[\[?([^\],=]+)\]\]?\s*(?:#.*)?$|"?([\w.@/-]+)"?\s*=)/.exec(line) ?? [];
    if (tableName) {
      table = { names: tableName.split("."), first: at + 1, last: at + 1 };
      entries.push(table);
    } else if (key) entries.push({ names: [...(table?.names ?? []), key], first: at + 1, last: endOfBlock(lines, at) });
    if (table && line.trim()) table.last = at + 1;
  }
  return entries;
}

function sections(lines: readonly string[]): Entry[] {
  const entries: Entry[] = [];
  let open: { depth: number; entry: Entry }[] = [];
  let isFenced = false;
  for (const [at, line] of lines.entries()) {
    if (/^\s*(?:```|~~~)/.test(line)) isFenced = !isFenced;
    const [, marks, title] = (!isFenced && /^(#{1,6}) +(.+)/.exec(line)) || [];
    if (marks && title) {
      open = open.filter(({ depth }) => depth < marks.length);
      const entry = { names: [...(open.at(-1)?.entry.names ?? []), title.trim()], first: at + 1, last: at + 1 };
      open.push({ depth: marks.length, entry });
      entries.push(entry);
    }
    for (const { entry } of line.trim() ? open : []) entry.last = at + 1;
  }
  return entries;
}

/** By the look of a line and its indentation, which holds for most languages as people format them. */
function definitions(lines: readonly string[]): Entry[] {
  return lines.flatMap((line, at) => {
    const name =
      line.length < 400 &&
      (DECLARATION.exec(line) ?? METHOD.exec(line) ?? ASSIGNMENT.exec(line) ?? PROPERTY.exec(line))?.[1];
    if (!name) return [];
    let first = at;
    while (first > 0 && COMMENT.test(lines[first - 1] ?? "")) first--;
    return { names: [name], first: first + 1, last: endOfBlock(lines, at) };
  });
}

function endOfBlock(lines: readonly string[], start: number): number {
  const indent = lines[start]?.search(/\S/) ?? 0;
  let last = start;
  for (let at = start + 1; at < lines.length; at++) {
    const line = lines[at] ?? "";
    const depth = line.search(/\S/);
    if (depth < 0) continue;
    if (depth < indent || (depth === indent && !/^\s*(?:[)\]}>{]|end\b)/.test(line))) break;
    last = at;
  }
  return last + 1;
}
