import { plainText } from "../support/text.js";

export interface JunitCase {
  name: string;
  group: string;
  /** None for a case that simply passed. */
  outcome?: { tag: "failure" | "error" | "skipped" | "system-out"; type?: string; message?: string; text?: string };
}

function xml(text: string): string {
  return plainText(text)
    .replace(/[\ufffe\uffff]/g, "")
    .replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function element(tag: string, attributes: Record<string, string | undefined>, body?: string): string {
  const listed = Object.entries(attributes).map(([name, value]) =>
    value === undefined ? "" : ` ${name}="${xml(value)}"`,
  );
  return `<${tag}${listed.join("")}${body === undefined ? "/>" : `>${body}</${tag}>`}`;
}

export function junitXml(suite: string, cases: readonly JunitCase[]): string {
  const count = (tag: string): number => cases.filter(({ outcome }) => outcome?.tag === tag).length;
  const counts = `tests="${cases.length}" failures="${count("failure")}" errors="${count("error")}"`;
  const caseOf = ({ name, group, outcome }: JunitCase): string => {
    const { tag, type, message, text } = outcome ?? {};
    const body = tag && element(tag, { type, message }, text === undefined ? undefined : xml(text));
    return `    ${element("testcase", { name, classname: group }, body)}`;
  };
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="trace-agent" ${counts}>`,
    `  <testsuite name="${suite}" ${counts} skipped="${count("skipped")}">`,
    ...cases.map(caseOf),
    "  </testsuite>",
    "</testsuites>\n",
  ].join("\n");
}
