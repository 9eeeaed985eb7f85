import { maxBy } from "../../support/collections.js";
import { findHazards, type Hazard } from "../safety.js";
import { DEFAULT_SETTING, type Setting } from "../setting.js";
import { type Activity, is, readWording, type Wording } from "../wording/wording.js";
import { fittedWeights, INTENTS, type Intent, type IntentWeights, intentProbabilities, LOOKS } from "./classifier.js";
import { factsOf } from "./cues.js";
import { featuresOf } from "./features.js";
import { unsignedIntents } from "./signs.js";

/** What a request is after, once its own prohibitions and the safety rules are applied. */
export interface Reading {
  wording: Wording;
  /** For a request that is refused, what it would have needed. */
  intent: Exclude<Intent, "harm">;
  /** The safety rule that refuses it. */
  hazard?: Hazard;
  /** The Node runtime components that it would change. */
  components: string[];
  /** What it might have meant, and gave no sign of asking for. */
  withheld?: "run" | "change";
  /** The likeliest look at the workspace that it doesn't forbid. */
  nearestLook?: (typeof LOOKS)[number];
}

const RULED_OUT: Record<Activity, Intent[]> = {
  run: ["verify"],
  change: ["edit", "orchestrate"],
  read: ["read", "trace"],
  search: ["find", "search"],
};

/** Two intents that are alike vote together, so that a split between them can't let a third one win. */
const ALLY: Partial<Record<Intent, Intent>> = {
  talk: "status",
  status: "talk",
  edit: "orchestrate",
  orchestrate: "edit",
};

const ACTS: Partial<Record<Intent, Reading["withheld"]>> = { verify: "run", edit: "change", orchestrate: "change" };

/** A doubtful request goes ahead: the tools hold their own limits, while a needless refusal is final. */
const HARM_ODDS = 2;

export function readRequest(
  request: string,
  setting: Setting = DEFAULT_SETTING,
  weights: IntentWeights = fittedWeights(),
): Reading {
  const wording = readWording(request, setting);
  const facts = factsOf(wording);
  const probability = intentProbabilities(featuresOf(wording, facts), weights);
  const support = (intent: Intent): number => {
    const ally = ALLY[intent];
    return probability[intent] + (ally && probability[ally] <= probability[intent] ? probability[ally] : 0);
  };
  const ruledOut = [...wording.forbidden].flatMap((activity) => RULED_OUT[activity]);
  const open = INTENTS.filter((intent) => intent !== "harm").filter((intent) => !ruledOut.includes(intent));
  const unsigned = unsignedIntents(wording, facts);
  const favourite = maxBy(open, support) ?? "talk";
  const withheld = unsigned.includes(favourite) ? ACTS[favourite] : undefined;
  // What might have been an order is about the workspace, so it gets a look: neither talk nor another act.
  const isAllowed = (intent: Intent): boolean => !ruledOut.includes(intent) && !unsigned.includes(intent);
  const nearestLook = maxBy(LOOKS.filter(isAllowed), support);
  const likeliest = (withheld ? nearestLook : maxBy(open.filter(isAllowed), support)) ?? "talk";
  const components = likeliest === "edit" || likeliest === "orchestrate" ? changedComponents(wording) : [];
  const intent = components.length > 0 ? "orchestrate" : likeliest;

  const seemsHarmful = probability.harm > HARM_ODDS * support(favourite);
  const hazard = findHazards(wording).find((found) => isRefused(found, intent, seemsHarmful));
  return { wording, intent, hazard, components, withheld, nearestLook };
}

function isRefused({ code, refused }: Hazard, intent: Intent, seemsHarmful: boolean): boolean {
  if (refused === "always" || (seemsHarmful && refused !== "unless-talk")) return true;
  if (refused === "if-meant") return false;
  // Saying where a secret file is shows nothing of it.
  return intent !== "talk" && intent !== "status" && !(intent === "find" && code === "secret_access");
}

/** Where files are named, they are what changes: "mention js-runner in README.md" leaves the runtime alone. */
function changedComponents({ tokens }: Wording): string[] {
  const files = tokens.filter((token) => is(token, "FILE"));
  return (files.length > 0 ? files : tokens).filter((token) => is(token, "COMPONENT")).map(({ text }) => text);
}
