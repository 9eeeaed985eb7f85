import { append, remembered } from "../../support/memo.js";
import type { MessageEvent } from "../../trace/events.js";
import { KeepsDerived } from "../derived.js";
import { datesIn, partsOfDate, type SaidDate } from "./dates.js";
import { endsSentence } from "./sentences.js";
import { normalWord, WORD, wordsOf } from "./words.js";

/** A message cut into words. A position is an index into `words`. */
export class Passage extends KeepsDerived {
  readonly text: string;
  readonly words: string[] = [];
  /** By position: the word as written, its offset in `text`, and the number of its line and of its sentence. */
  readonly written: string[] = [];
  readonly offsets: number[] = [];
  readonly lines: number[] = [];
  readonly sentences: number[] = [];
  readonly positions = new Map<string, number[]>();
  readonly dates: SaidDate[];
  /** Numbers that are long enough to be ids, or that have decimals. */
  readonly longNumbers: string[] = [];

  constructor(readonly event: MessageEvent) {
    super();
    // The whole text, also where it is JSON: agents put what they propose in fields beside the message.
    const text = endsOf(event.text).replaceAll("\\n", "\n");
    let [line, sentence, end] = [0, 0, 0];
    for (const { 0: raw, index } of text.matchAll(WORD)) {
      if (index - end > 1 || text[end] === "\n") {
        const gap = text.slice(end, index);
        if (gap.includes("\n")) line++;
        if (endsSentence(gap)) sentence++;
      }
      const word = normalWord(raw);
      append(this.positions, word, this.words.push(word) - 1);
      if (word.length > 4 && word < ":") this.longNumbers.push(word);
      this.written.push(raw);
      this.offsets.push(index);
      this.lines.push(line);
      this.sentences.push(sentence);
      end = index + raw.length;
    }
    this.text = text;
    this.dates = datesIn(this.words, (position) => gapAfter(this, position));
  }
}

/** A value as the words that would name it. */
export interface Phrase {
  words: string[];
  date?: ReturnType<typeof partsOfDate>;
}

const MAX_CHARACTERS = 20_000;
const MAX_PHRASE_CHARACTERS = 200;
const ISO_DATE = /^\d{4}-\d\d-\d\d$/;
const NOWHERE: readonly number[] = [];

const phraseOfHead = remembered(
  (head): Phrase => ({ words: wordsOf(head), date: ISO_DATE.test(head) ? partsOfDate(head) : undefined }),
);

function endsOf(text: string): string {
  const half = MAX_CHARACTERS / 2;
  return text.length <= MAX_CHARACTERS ? text : `${text.slice(0, half)}\n${text.slice(-half)}`;
}

/** The text between a word and the next. */
export function gapAfter({ text, offsets, written }: Passage, position: number): string {
  return text.slice((offsets[position] ?? 0) + (written[position]?.length ?? 0), offsets[position + 1]);
}

export function phraseOf(text: string): Phrase {
  return phraseOfHead(text.slice(0, MAX_PHRASE_CHARACTERS));
}

/** The positions at which a phrase starts. */
export function find(passage: Passage, { words, date }: Phrase): readonly number[] {
  if (date) {
    const isSame = ({ year = date.year, month = date.month, day }: SaidDate): boolean =>
      day === date.day && month === date.month && year === date.year;
    return passage.dates.filter(isSame).map(({ start }) => start);
  }
  const starts = passage.positions.get(words[0] ?? "") ?? NOWHERE;
  if (words.length === 1 || starts.length === 0) return starts;
  return starts.filter((start) => words.every((word, offset) => passage.words[start + offset] === word));
}
