// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
const ESCAPE_SEQUENCE = /\u001b(?:\[[0-?]{0,64}[ -/]{0,4}[@-~]|\][^\u0007\u001b]{0,2048}(?:\u0007|\u001b\\))/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
const CONTROL_CHARACTER = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;

/** Text without escape sequences, control characters or direction overrides. Keeps tabs and newlines. */
export function plainText(text: string): string {
  return text.replace(ESCAPE_SEQUENCE, "").replace(CONTROL_CHARACTER, "");
}

/** Plain text on one line, cut to `maxLength`. */
export function oneLine(text: string, maxLength = 160): string {
  const head = text.slice(0, maxLength * 8);
  const line = plainText(head).replace(/\s+/g, " ").trim();
  return line.length > maxLength || head.length < text.length ? `${line.slice(0, maxLength - 1)}…` : line;
}

/** Keeps both ends of a long text: a command's purpose is at the start, and its verdict at the end. */
export function clipMiddle(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const half = Math.floor(maxLength / 2);
  // Joining copies the parts. A slice would keep the whole original alive.
  return [text.slice(0, half), `[… ${text.length - 2 * half} characters left out …]`, text.slice(-half)].join("\n");
}

export function percent(rate: number | null | undefined, digits = 0): string {
  return typeof rate === "number" && !Number.isNaN(rate) ? `${(rate * 100).toFixed(digits)}%` : "n/a";
}

/** `1 run`, `2 runs`. */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${count} ${count === 1 ? singular : plural}`;
}

/** An order that is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

const PARTICULAR = /(?:[\w.~-]{0,80}\/[\w./-]{1,200}|\b0x[\da-f]+|\b[\w-]{0,40}\d[\w.-]{0,60})/gi;

/** An error without its paths, numbers and ids, so that its repeats look alike. */
export function withoutParticulars(error: string): string {
  return oneLine(error, 300).replace(PARTICULAR, "…");
}

/** For an estimate, where no count was recorded. */
export const CHARACTERS_PER_TOKEN = 4;

/** The source of a regular expression, without the `u` flag, that matches just this text. */
export function literally(text: string): string {
  return text.replace(/\W/g, "\\$&");
}
