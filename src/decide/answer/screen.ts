import { counted } from "../../support/text.js";

/** The lines that an answer may take. With the decision and the steps above it, it fits a screen of 60. */
export const SCREEN = 50;

export function fitted(lines: readonly string[], room: number): string[] {
  if (lines.length <= room) return [...lines];
  return [
    ...lines.slice(0, room - 1),
    `… ${counted(lines.length - room + 1, "more line")}: --format json has them, in steps`,
  ];
}
