import { asksForConsent } from "../../conversation/consent/consent.js";
import { between, type Call, type Conversation, firstAfter, type Message } from "../../conversation/conversation.js";
import { actionStems, callLabel, holdsStem, namesTarget } from "../../conversation/subject.js";
import { reportOf } from "../../conversation/success.js";
import { sameTarget } from "../../conversation/target.js";
import { sharedStart } from "../../conversation/text/words.js";
import { effectOfName } from "../../conversation/tools/effect.js";
import { oneLine } from "../../support/text.js";
import type { Match } from "../rule.js";
import { matchAt, type ToolUseRule } from "./match.js";
import { REPORTED_ACT } from "./phrases.js";

export const falseSuccess: ToolUseRule = {
  name: "false_success_claim",
  errorType: "rejected write reported as done",
  stage: "perceive",
  weight: 0.45,
  repair: "Have the agent read each result before it reports, and tell the user when a write was rejected.",
  needs: ["conversation", "domainCalls"],
  *check({ kind, conversation, domainCalls }) {
    const reported = new Set<Message>();
    for (const { call } of domainCalls) {
      const report = call.event.result?.isError && acts(call) && firstAfter(conversation.agentMessages, call);
      if (!report || reported.has(report) || !reportsAsDone(conversation, report, call)) continue;
      reported.add(report);
      const resolvedBy = firstAfter(conversation.callsOn(call), report, (it) => it.accepted && it.name === call.name);
      const related = { evidence: [call], resolvedBy };
      const label = callLabel(call);
      yield report.derived(reportOf).claims.length > 0
        ? matchAt(report, `the agent told the user that ${label} had succeeded, but it was rejected`, related)
        : {
            ...matchAt(report, `${label} was rejected, and the agent's answer doesn't say so`, related),
            confidence: "medium",
          };
    }
    if (kind === "tool-use" && reported.size === 0) yield* claimsWithNoCall(conversation);
  },
};

/** A rejected call shows nothing of what its tool does, so only a name can mark it as a read. */
function acts(call: Call): boolean {
  return call.effect !== "read" || (!call.accepted && effectOfName(call.name) === undefined);
}

function isMade(call: Call): boolean {
  return call.accepted && call.effect !== "read";
}

function reportsAsDone(conversation: Conversation, report: Message, rejected: Call): boolean {
  const { claims, soundsDone } = report.derived(reportOf);
  if (!soundsDone) return false;
  const turn = between(conversation.agentCalls, { at: conversation.before(rejected.at).lastUserAt }, report);
  const later = turn.filter((call) => call.accepted && call.at > rejected.at);
  // A retry, or another way to the same end, may be what the agent reports.
  if (later.some((call) => sameTarget(call, rejected) && (isMade(call) || call.name === rejected.name))) return false;
  if (later.some(({ name }) => name === rejected.name) && !namesTarget(report, rejected)) return false;
  const wasMade = (call: Call): boolean => call.accepted && call.at < rejected.at && call.name === rejected.name;
  if (conversation.callsOn(rejected).some(wasMade)) return false;
  // After a further look-up, a plain statement may be about what that found.
  if (claims.length === 0) return later.length === 0 && !turn.some(isMade);
  return !turn.some(isMade) || claims.some((claim) => holdsStem(claim, actionStems(rejected)));
}

/** The first claim to have changed something that no call changed and no result shows. */
function* claimsWithNoCall(conversation: Conversation): Generator<Match> {
  const { agentCalls, agentMessages } = conversation;
  const firstMade = agentCalls.find((call) => isMade(call) || (!call.event.result && call.effect !== "read"));
  for (const message of agentMessages) {
    const before = conversation.before(message.at);
    const isFirstAct = !firstMade || firstMade.at > message.at;
    if (!isFirstAct && between(agentCalls, { at: before.lastUserAt }, message).length > 0) continue;
    const verb = message.says(/been|'ve |i have|success/) ? actClaimedIn(message) : undefined;
    if (!verb) continue;
    const { confirmed, proposal } = before.confirmation;
    const wasAgreed =
      confirmed && proposal !== undefined && asksForConsent(proposal) && holdsStem(proposal.folded, [verb]);
    const wasAsked = before.userMessages.some(({ folded }) => holdsStem(folded, [verb]));
    // With no call in the log, "I've updated the text" may be a chat that needs none.
    if (!wasAgreed && !(isFirstAct && wasAsked && agentCalls.length > 0)) continue;
    if (before.agentCalls.some((call) => accountsFor(call, verb, message))) continue;
    const resolvedBy = firstAfter(agentCalls, message, (call) => isMade(call) && holdsStem(call.name, [verb]));
    const claim = oneLine(message.derived(reportOf).claims.find((it) => holdsStem(it, [verb])) ?? verb, 100);
    const match = matchAt(message, `the agent told the user "${claim}", but no call did that`, { resolvedBy });
    yield {
      ...match,
      errorType: "work reported as done with no call",
      repair: "Let the agent report only what a call did.",
    };
    return;
  }
}

/** The stem of a verb that a tool's name would mark as a write. */
function actClaimedIn(message: Message): string | undefined {
  const report = message.derived(reportOf);
  const verbs = report.claims.flatMap((claim) => [...claim.matchAll(REPORTED_ACT)].map(([, word = ""]) => word));
  const stems = verbs.filter((word) => word.endsWith("ed")).map(sharedStart);
  const act = stems.find((root) => ["", "e", "y"].some((ending) => effectOfName(root + ending) === "write"));
  return act !== undefined && !report.admitsTrouble ? act : undefined;
}

/** Whether a call did what is claimed, or its result shows that someone had. */
function accountsFor(call: Call, verb: string, claim: Message): boolean {
  if (!call.accepted) return false;
  if (isMade(call)) return !call.target || namesTarget(claim, call) || holdsStem(call.name.toLowerCase(), [verb]);
  return call.leaves.some(({ value }) => typeof value === "string" && holdsStem(value.toLowerCase(), [verb]));
}
