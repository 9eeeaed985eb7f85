import type { VNode } from "preact";
import type { Role } from "../../src/graph/roles.js";
import type { Ablation, Measure } from "../../src/graph/schema.js";
import type { LabData } from "../../src/render/page/lab-data.js";
import { signedPoints } from "../../src/render/table.js";
import { percent, plainText } from "../../src/support/text.js";
import { Section } from "../parts/basics.js";
import { GraphDrawing } from "./graph-drawing.js";

export const JOBS: Record<Role, string> = {
  perceive: "reads the conversation",
  reason: "picks the tool",
  grounding: "fills the arguments",
  readiness: "holds back unsafe calls",
  plan: "calls, looks up or asks",
  act: "sends the step",
  learn: "avoids repeats",
};

export const MEASURES: Record<Measure, string> = {
  right_call: "Makes the agent's call",
  right_step: "Calls or speaks when the agent does",
  no_wrong_write: "Makes no write that the agent didn't",
  no_repeat: "Repeats no call",
};

export function GraphSection({ lab: { graph, folds } }: { lab: LabData }): VNode {
  const worth = folds
    ? `Each node is set against a stub, which does nothing, and an oracle, which is told the answer. Its worth is the points that it adds over the stub, and its headroom is what the oracle would add. Train is cut into ${folds} parts for this, and each is measured by a graph fitted on the others.`
    : "Train has a single task, so the nodes' worth can't be measured.";
  return (
    <Section title="The recommended graph" hint={`Designed on the train split alone. ${worth}`}>
      <div id="graph" />
      <GraphDrawing graph={graph} />
      <ul class="nodes">
        {graph.nodes.map(({ role, evidence, value, threshold, ablation, stability, doubtful }) => (
          <li key={role}>
            <div>
              <strong>{role}</strong> <small>{JOBS[role]}</small>
            </div>
            <div>
              {plainText(evidence)}
              <small>
                That is {percent(value)}, and {percent(threshold)} calls for the node.
                {stability !== undefined && ` So do ${percent(stability)} of resamples of train.`}
                {doubtful && " It is doubtful, and so kept."}
              </small>
            </div>
            {ablation && <Worth ablation={ablation} />}
          </li>
        ))}
        {graph.omitted.map(({ role, evidence, reason }) => (
          <li key={role} class="omitted">
            <div>
              <strong>{role}</strong> <small>left out</small>
            </div>
            <div>
              {plainText(evidence)}
              <small>{reason}</small>
            </div>
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Worth({ ablation: { measure, stub, real, oracle, worth, headroom } }: { ablation: Ablation }): VNode {
  const stretch = (from: number, to: number): Record<string, string> => ({
    left: percent(from, 2),
    width: percent(Math.max(0, to - from), 2),
  });
  return (
    <div>
      <div class="ends">
        <strong>worth {signedPoints(worth)}</strong>
        <span>headroom {signedPoints(headroom)}</span>
      </div>
      <div class="worth" aria-hidden="true">
        <span class="stub" style={stretch(0, stub)} />
        <span class="real" style={stretch(stub, real)} />
        <span class="oracle" style={stretch(real, oracle)} />
      </div>
      <small>
        {MEASURES[measure]}: stub {percent(stub)}, real {percent(real)}, oracle {percent(oracle)}
      </small>
    </div>
  );
}
