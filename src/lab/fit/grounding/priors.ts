/**
 * A few dozen tasks can't tell a decisive fact from the many weak signs that go with it, so each family of features
 * has its own expected size. The first pattern that fits a feature's name counts.
 */
export const SPREADS: [RegExp, number][] = [
  // The state of a record, such as whether it is available.
  [/^(?:is|was) /, 3],
  // Words that give a direction, and all other words, which mostly recall a task.
  [/-before=(?:from|to|of|not)$|-opens [→>]|-closes [→>-]/, 2],
  [/=|-opens |-closes /, 0.5],
  // A value keeps its name from one call or result to the next.
  [/^named /, 6],
  // What nearly rules a value in or out.
  [
    /^(?:odd-shape|only-|aside \d|taken|unlisted-code|equals |name-part |repeats-call|day-later|entry-asked|first-open|after-used|last-open)/,
    5,
  ],
  [/^(?:unknown|nothing|member|another-copy|known )/, 4],
  // Verdicts that sum up many signs.
  [
    /^(?:verdict |move |next-in-turn|last-asks-for|ever-asks-for|never-meant|extreme-asked|in-total|outside-total|found-said|looked-up)/,
    3,
  ],
  [/^singled /, 1.5],
  // Where a value stands, in the calls and beside the call's other values.
  [
    / sent |sent with|refused|^in-result|^beside |^inside |^above |^stored |^said then|^(?:right|joined|shortly|line)-/,
    2,
  ],
];

export function spreadOf(feature: string): number {
  return SPREADS.find(([pattern]) => pattern.test(feature))?.[1] ?? 1;
}
