import { callLabel } from "../../conversation/subject.js";
import { sameTarget } from "../../conversation/target.js";
import { inferArguments, inferPairedLists } from "../../conversation/tools/arguments.js";
import { type ArgumentDifference, callDifferences } from "../../conversation/values/match.js";
import { groupBy, largestGroup, maxBy, unique } from "../../support/collections.js";
import { isMasked } from "../../support/secrets.js";
import type { ToolCall } from "../../trace/events.js";
import type { Agreement } from "./evidence.js";
import type { TalkSketch } from "./talk-sketch.js";

type Action = TalkSketch["actions"][number];

function isAlike(a: ToolCall, b: ToolCall): boolean {
  return a.name === b.name && sameTarget(a, b);
}

function differencesOf(expected: ToolCall, actual: ToolCall): ArgumentDifference[] {
  const samples = [expected.arguments, actual.arguments];
  const fields = inferArguments(samples);
  return callDifferences(expected, actual, {
    name: expected.name,
    effect: "write",
    arguments: fields,
    paired_lists: inferPairedLists(fields, samples),
  });
}

/** How the closest of a run's calls on the same record differs. Undefined when it has none. */
function closestIn({ actions }: TalkSketch, action: Action): ArgumentDifference[] | undefined {
  const alike = actions.filter((other) => isAlike(other, action));
  return maxBy(
    alike.map((other) => (action.isHandoff ? [] : differencesOf(action, other))),
    ({ length }) => -length,
  );
}

/** The passing run that is most like the others, with the fewest writes. */
export function typicalOf<Peer extends { talk?: TalkSketch }>(peers: readonly Peer[]): Peer | undefined {
  const alike = groupBy(peers, ({ talk }) =>
    talk?.actions
      .filter(({ isHandoff }) => !isHandoff)
      .map(callLabel)
      .sort()
      .join(),
  );
  return maxBy(alike.values(), (own) => own.length - (own[0]?.talk?.actions.length ?? 0) / 1000)?.[0];
}

/** For each tool, its arguments in their usual order. Providers shuffle them, and the first that differs is named first. */
export function argumentOrders(runs: readonly TalkSketch[]): Map<string, string[]> {
  const byTool = groupBy(
    runs.flatMap(({ actions }) => actions),
    ({ name }) => name,
  );
  const usual = (calls: Action[]): string[] =>
    Object.keys(largestGroup(calls, (call) => Object.keys(call.arguments).join())[0]?.arguments ?? {});
  return new Map([...byTool].map(([name, calls]) => [name, usual(calls)]));
}

/** What the passing runs of a task agree on is expected. Where they differ, this run may go either way. */
export function agreementOf(
  own: TalkSketch,
  typical: TalkSketch,
  peers: readonly TalkSketch[],
  orders: ReadonlyMap<string, string[]>,
): Agreement {
  const disputed: string[] = [];
  const others = own.actions.filter(
    (action) => !closestIn(typical, action) && peers.some((peer) => closestIn(peer, action)?.length === 0),
  );
  const actions = [...typical.actions, ...others].flatMap((action) => {
    const ofPeers = peers.map((peer) => closestIn(peer, action));
    const isOptional = ofPeers.includes(undefined);
    const callsTool = (run: TalkSketch): boolean => run.actions.some(({ name }) => name === action.name);
    if (isOptional && !callsTool(own) && peers.every(callsTool)) {
      disputed.push(`the record for ${action.name}`);
      return { name: action.name, by: action.by, arguments: {}, comparedArguments: [] };
    }
    const open = unique(ofPeers.flatMap((differences) => differences?.map(({ argument }) => argument) ?? []));
    if (!action.isHandoff)
      disputed.push(...(isOptional ? [callLabel(action)] : open.map((argument) => `${action.name}(${argument})`)));
    if (isOptional && !closestIn(own, action)) return [];
    const order = orders.get(action.name) ?? [];
    const values = Object.entries(action.arguments).sort(([a], [b]) => order.indexOf(a) - order.indexOf(b));
    const call = { name: action.name, by: action.by, arguments: Object.fromEntries(values) };
    const compared = values.filter(([argument, value]) => !open.includes(argument) && !isMasked(value));
    return { ...call, comparedArguments: compared.map(([argument]) => argument) };
  });
  const figures = typical.figures.filter(
    (figure) => !own.figures.includes(figure) && peers.every((peer) => peer.figures.includes(figure)),
  );
  return { peers: peers.length, actions, figures: figures.slice(-1), disputed: unique(disputed) };
}

/** What the run that passed did otherwise, in a sentence. */
export function talkDifference(own: TalkSketch, peer: TalkSketch): string {
  const clauses = [
    ...peer.actions.flatMap((action) => {
      const differences = closestIn(own, action);
      if (!differences) return `called ${callLabel(action)}, which this run did not`;
      const [first] = differences;
      return first ? `gave ${callLabel(action)} another ${first.argument} (here ${first.explanation})` : [];
    }),
    ...own.actions.filter((action) => !closestIn(peer, action)).map((action) => `did not call ${callLabel(action)}`),
  ];
  if (clauses.length > 0) return `It ${clauses.slice(0, 3).join("; and it ")}.`;
  return "Its writes don't differ from this run's, so the difference lies in what was said, or in their order.";
}
