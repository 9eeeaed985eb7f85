import { oneLine } from "../support/text.js";
import type { CallEvent } from "../trace/events.js";
import type { ActionType, SourcedStep, Stage, Step, StepEvent, StepJudge } from "../trace/steps.js";
import { addDiff } from "../trace/steps.js";
import { isTemporary } from "./paths.js";
import type { WorkspaceRoot } from "./root.js";
import { withoutShellWrapper } from "./shell/classify.js";
import { type Effect, WHOLE_SUITE } from "./shell/effects.js";
import { EffectReader } from "./step-effects.js";
import type { ActedStep } from "./workspace.js";

/** Most consequential first: a compound command takes the type of its first part in this list. */
const KINDS: [effect: Effect["type"], type: ActionType, stage: Stage][] = [
  ["edit", "edit_file", "patching"],
  ["install", "env_change", "dependency installation"],
  ["test", "run_test", "verification"],
  ["git", "git_action", "other"],
  ["search", "search", "inspection/debugging"],
  ["read", "inspect_file", "inspection/debugging"],
  ["check", "other", "verification"],
  ["run", "other", "other"],
  ["probe", "other", "environment verification"],
];

const REFUSED = /^(?:exec_command failed|(?:\w+ ){0,2}rejected\b|Claude requested permissions|The user doesn't want)/;

const RANKS = new Map(KINDS.map(([effect], rank) => [effect, rank]));

/** What a judge's verdict stands for, where the rules saw no such effect. */
const JUDGED_EFFECTS: Partial<Record<ActionType, Effect>> = {
  edit_file: { type: "edit", changes: [] },
  env_change: { type: "install" },
  run_test: { type: "test", scope: WHOLE_SUITE },
};

/** A run's steps, classified, each with what it really did. */
export function classifySteps(
  sourced: readonly SourcedStep[],
  isOwn: (event: StepEvent) => boolean,
  { relative, isGuessed }: WorkspaceRoot,
  judge?: StepJudge,
): ActedStep[] {
  const reader = new EffectReader(relative);
  return sourced.map(({ step, event }) => {
    if (!isOwn(event)) return { step, effects: [] };
    const effects = event.type === "call" ? classifyCall(step, event, reader, isGuessed) : [];
    return { step, effects: judge ? judged(step, effects, judge) : effects };
  });
}

function classifyCall(step: Step, call: CallEvent, reader: EffectReader, keepsFullPaths: boolean): Effect[] {
  const { action } = call;
  if (action?.type === "shell") step.action = withoutShellWrapper(action.command) || call.name;
  const meant = action ? reader.effectsOf(action, step) : unknownToolEffects(call);
  if (action?.type !== "shell") step.action = `${call.name} ${subjectOf(call, meant, keepsFullPaths)}`.trim();

  const inWorkspace = meant.filter((effect) => !isScratchEdit(effect));
  const kind = KINDS[inWorkspace.reduce((best, effect) => Math.min(best, rankOf(effect)), KINDS.length)];
  const isChange = inWorkspace.some(changesState);
  if (kind) {
    step.action_type = kind[1];
    step.stage = kind[0] === "git" && !isChange ? "inspection/debugging" : kind[2];
  }
  if (wasRefused(call)) return [];
  const effects = tookNoEffect(call, meant) ? meant.filter(({ type }) => type === "install") : meant;
  step.state_change = isChange && effects === meant;
  for (const effect of effects) noteFiles(step, effect);
  return effects;
}

/** Of a tool that no reader knows, only the name can tell that it may have exercised the code. */
function unknownToolEffects({ name }: CallEvent): Effect[] {
  return /build|compile|test|exec|(?:^|[^a-z])run/i.test(name) ? [{ type: "run" }] : [];
}

/** An edit that git makes leaves the step a git action. */
function rankOf(effect: Effect): number {
  return (effect.type === "edit" && effect.byGit ? undefined : RANKS.get(effect.type)) ?? KINDS.length;
}

function noteFiles(step: Step, effect: Effect): void {
  // Unlike `push`, `concat` leaves no spare room.
  if (effect.type === "read") step.files_read = step.files_read.concat(effect.paths);
  if (effect.type !== "edit") return;
  for (const { path, movedTo, diff, outside } of effect.changes) {
    if (!outside) step.files_changed.push(path);
    if (movedTo && !isTemporary(movedTo)) step.files_changed.push(movedTo);
    if (diff && !outside) addDiff(step, path, diff);
  }
}

function subjectOf({ action, arguments: args }: CallEvent, [effect]: Effect[], keepsFullPaths: boolean): string {
  if (action?.type === "search" || action?.type === "web") return action.query;
  const named = keepsFullPaths ? action : effect;
  if (named?.type === "edit") return named.changes.map(({ path }) => path).join(" ");
  if (effect?.type === "read") return effect.paths.join(" ");
  return action ? "" : oneLine(JSON.stringify(args));
}

function isScratchEdit(effect: Effect): boolean {
  if (effect.type !== "edit" || effect.changes.length === 0) return false;
  return effect.changes.every(({ outside, movedTo }) => outside && (!movedTo || isTemporary(movedTo)));
}

function changesState(effect: Effect): boolean {
  if (effect.type === "test") return effect.scope.updatesSnapshots;
  return effect.type === "git" ? effect.operation.name !== "look" : effect.type === "edit" || effect.type === "install";
}

/** The harness never started the command, so no part of it happened. */
function wasRefused({ result }: CallEvent): boolean {
  return result?.isError === true && result.exitCode === undefined && REFUSED.test(result.text.slice(0, 200));
}

/** A lone change that failed changed nothing. In a longer command, the failure may have come after it. */
function tookNoEffect({ result }: CallEvent, effects: Effect[]): boolean {
  if (!result || (!result.isError && !result.exitCode)) return false;
  const acts = effects.filter((effect) => effect.type !== "hazard" && !("byGit" in effect));
  const [only] = acts;
  return acts.length === 1 && only !== undefined && only.type !== "test" && changesState(only);
}

/** Applies a judge's verdict to the step, and brings its effects in line so that the rules follow it. */
function judged(step: Step, effects: Effect[], judge: StepJudge): Effect[] {
  const { action_type = step.action_type, stage, state_change } = judge(step) ?? {};
  const before = [step.action_type, step.stage, step.state_change].join();
  const retyped = action_type !== step.action_type;
  const rank = KINDS.findIndex(([, type]) => type === action_type);
  if (retyped) {
    step.action_type = action_type;
    step.stage = (action_type !== "other" && KINDS[rank]?.[2]) || "other";
    step.state_change = action_type === "edit_file" || action_type === "env_change";
  }
  step.stage = stage ?? step.stage;
  step.state_change = state_change ?? step.state_change;
  if (before !== [step.action_type, step.stage, step.state_change].join()) step.classified_by = "judge";
  if (!step.state_change) step.files_changed = [];

  const overruled = KINDS.slice(0, rank).map(([type]) => type);
  const kept = effects.filter(
    (effect) =>
      !overruled.includes(effect.type) && (step.state_change || effect.type === "test" || !changesState(effect)),
  );
  const implied = retyped ? JUDGED_EFFECTS[action_type] : undefined;
  if (!retyped && state_change !== false) return effects;
  return implied && !kept.some(({ type }) => type === implied.type) ? [...kept, implied] : kept;
}
