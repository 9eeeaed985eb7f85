/** A feature's name, which stands for the value 1, or its name with a value. Values work best between -1 and 1. */
export type Feature = string | readonly [name: string, value: number];
export type Features = readonly Feature[];

/** The features of some candidates, packed: each name stands once, however many candidates have it. */
export interface Encoded {
  names: string[];
  /** Candidate `c` owns the entries from `starts[c]` up to `starts[c + 1]`. */
  starts: number[];
  /** By entry: the position of its name, and its value. */
  slots: number[];
  values: number[];
}

const MAX_SHARED_NAMES = 100_000;

/** Names are built afresh for each candidate. Keeping one copy saves memory, and makes every later lookup quick. */
const sharedNames = new Map<string, { name: string; slot: number; round: number }>();
let round = 0;

export function encode(candidates: readonly Features[]): Encoded {
  if (sharedNames.size > MAX_SHARED_NAMES) sharedNames.clear();
  round++;
  const encoded: Encoded = { names: [], starts: [0], slots: [], values: [] };
  for (const features of candidates) {
    for (const feature of features) {
      const name = typeof feature === "string" ? feature : feature[0];
      let shared = sharedNames.get(name);
      if (!shared) {
        shared = { name, slot: 0, round: 0 };
        sharedNames.set(name, shared);
      }
      if (shared.round !== round) {
        shared.round = round;
        shared.slot = encoded.names.push(shared.name) - 1;
      }
      encoded.slots.push(shared.slot);
      encoded.values.push(typeof feature === "string" ? 1 : feature[1]);
    }
    encoded.starts.push(encoded.slots.length);
  }
  // Copies have no spare room.
  return {
    names: encoded.names.slice(),
    starts: encoded.starts.slice(),
    slots: encoded.slots.slice(),
    values: encoded.values.slice(),
  };
}

/** The features of one candidate, as they were given. */
export function decode({ names, starts, slots, values }: Encoded, candidate: number): Features {
  const start = starts[candidate] ?? 0;
  return slots.slice(start, starts[candidate + 1]).map((slot, at) => {
    const [name, value] = [names[slot] as string, values[start + at] as number];
    return value === 1 ? name : [name, value];
  });
}

/** Each candidate's score, given a weight for each of `names`. */
export function encodedScores({ starts, slots, values }: Encoded, weights: ArrayLike<number>): number[] {
  const scores: number[] = [];
  for (let candidate = 1; candidate < starts.length; candidate++) {
    let total = 0;
    for (let entry = starts[candidate - 1] as number, end = starts[candidate] as number; entry < end; entry++) {
      total += (weights[slots[entry] as number] as number) * (values[entry] as number);
    }
    scores.push(total);
  }
  return scores;
}
