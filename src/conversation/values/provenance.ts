import { unique } from "../../support/collections.js";
import { memo } from "../../support/memo.js";
import type { Conversation } from "../conversation.js";
import { type Call, earliest, type Message } from "../moments.js";
import type { Timeline } from "../timeline.js";
import { WordIndex } from "../word-index.js";
import { holdsValue, isSameScalar, type Leaf, leavesOf, pathText, peersOf, type Scalar } from "./leaves.js";
import { spellingsOf } from "./mentions.js";

/** A message or a call that could have taught the agent a value. */
export type Source =
  | { kind: "user"; moment: Message }
  | { kind: "instructions"; moment: Message }
  | { kind: "result"; moment: Call }
  | { kind: "argument"; moment: Call };

/** Finds values in a whole timeline. Each value is searched for once. */
export class ValueSearch {
  private readonly userTexts: WordIndex<Message>;
  private readonly instructionTexts: WordIndex<Message>;
  private readonly resultTexts: WordIndex<Call>;
  private readonly argumentTexts: WordIndex<Call>;
  private readonly mentions = new Map<Scalar, Message[]>();
  private readonly results = new Map<Scalar, Call[]>();
  private readonly sources = new Map<Scalar, Source[]>();

  constructor({ userMessages, instructions, agentCalls }: Timeline) {
    this.userTexts = new WordIndex(userMessages, ({ folded }) => folded);
    this.instructionTexts = new WordIndex(instructions, ({ folded }) => folded);
    this.resultTexts = new WordIndex(agentCalls, resultText);
    this.argumentTexts = new WordIndex(agentCalls, (call) => joined(leavesOf(call.arguments)));
  }

  /** Drops the answers, which new events may have outdated. */
  forget(): void {
    for (const answers of [this.mentions, this.results, this.sources]) answers.clear();
  }

  userMentions(value: Scalar): readonly Message[] {
    return memo(this.mentions, value, () => mentioning(this.userTexts, value));
  }

  resultsShowing(value: Scalar): readonly Call[] {
    return memo(this.results, value, () =>
      this.resultTexts.candidatesFor([String(value)]).filter((call) => call.shows(value)),
    );
  }

  /**
   * The first user message or result to hold the value, and then the first system message or call's arguments.
   * The agent's own words teach it nothing, nor does a result that echoes its own argument, nor a user's tool.
   */
  sourcesOf(value: Scalar): readonly Source[] {
    return memo(this.sources, value, () => {
      const passes = (call: Call): boolean => holdsValue(call.arguments, value);
      const [user] = this.userMentions(value);
      const result = this.resultsShowing(value).find((call) => !passes(call));
      const [instruction] = mentioning(this.instructionTexts, value);
      const argument = this.argumentTexts.candidatesFor([String(value)]).find(passes);
      return [
        first(user && { kind: "user", moment: user }, result && { kind: "result", moment: result }),
        first(
          instruction && { kind: "instructions", moment: instruction },
          argument && { kind: "argument", moment: argument },
        ),
      ].filter((source) => source !== undefined);
    });
  }
}

function first(a: Source | undefined, b: Source | undefined): Source | undefined {
  return earliest([a?.moment, b?.moment]) === a?.moment ? a : b;
}

function mentioning(texts: WordIndex<Message>, value: Scalar): Message[] {
  const spellings = spellingsOf(value);
  return texts.candidatesFor(spellings).filter((message) => message.mentionsAny(spellings));
}

/** JSON's escapes can hide a value from a search of the text. A coding tool's output is no JSON. */
function resultText(call: Call): string {
  const text = call.event.result?.text ?? "";
  return !call.event.action && text.includes("\\") ? `${text} ${joined(call.leaves)}` : text;
}

function joined(leaves: readonly Leaf[]): string {
  return leaves.map(({ value }) => value).join(" ");
}

export interface Origin {
  /**
   * `user`: the user said it. `chained`: a result held it, and nothing else of its sort.
   * `chosen`: a result held it among others of its sort. `argument`: only an earlier call's arguments held it.
   * `instructions`: only a system message did. `nowhere`: the agent worked it out or made it up.
   */
  kind: "user" | "chained" | "chosen" | "argument" | "instructions" | "nowhere";
  /** Absent for `nowhere`. */
  moment?: Message | Call;
  /** Where in the result or the arguments, such as `rows[2].id`. */
  path?: string;
  /** For `chosen`: the distinct values of its sort in that result, itself included. */
  candidates?: Scalar[];
}

/** A value's source, with its place there and the values that it was chosen among. */
export function originOf(value: Scalar, conversation: Conversation): Origin {
  const source = conversation.sourceOf(value);
  if (!source) return { kind: "nowhere" };
  const { kind, moment } = source;
  if (kind !== "result" && kind !== "argument") return { kind, moment };
  const leaves = kind === "result" ? moment.leaves : leavesOf(moment.arguments);
  const leaf = leaves.find((candidate) => isSameScalar(candidate.value, value));
  const path = leaf && pathText(leaf.path);
  if (kind === "argument") return { kind, moment, path };
  const candidates = unique((leaf ? peersOf(leaf, leaves) : []).map((peer) => peer.value));
  return candidates.length > 1 ? { kind: "chosen", moment, path, candidates } : { kind: "chained", moment, path };
}
