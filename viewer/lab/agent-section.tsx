import type { VNode } from "preact";
import { lostRunsTable, lostRunsTitle, NO_GRADES, standInTable, tieText } from "../../src/render/lab/agent.js";
import type { LabData } from "../../src/render/page/lab-data.js";
import { plainText } from "../../src/support/text.js";
import { Notices, PlainTable, Section } from "../parts/basics.js";
import { linkTo } from "../parts/route.js";

/** The recorded agent: where it loses runs, and what to change in it. */
export function AgentSection({ lab: { evaluation, rows } }: { lab: LabData }): VNode | null {
  const { agent, agent_advice: advice = [] } = evaluation;
  if (!agent) return null;
  if (agent.passed + agent.failed === 0) return <Notices notes={[NO_GRADES]} />;
  const standIns = standInTable(evaluation);
  const isListed = (index: number): boolean => rows.some((row) => row.index === index);
  return (
    <div class="cards">
      <section aria-label="Your agent">
        <h1>{lostRunsTitle(agent)}</h1>
        <p class="hint">The stages are those of the graph below, and the diagnoses are those of eval.</p>
        {agent.failed > 0 && <PlainTable table={lostRunsTable(evaluation)} />}
        {standIns.rows.length > 0 && (
          <>
            <h3>If a node of the graph took the agent's place, on dev and test</h3>
            <PlainTable table={standIns} />
          </>
        )}
      </section>
      {advice.length > 0 && (
        <Section title="What to change in your agent" hint="From the train split alone, the costliest first.">
          <ol class="next">
            {advice.map(({ change, problem, evidence, rows: toRead, ties_with_previous }, place) => (
              <li key={problem}>
                <strong>{plainText(change)}</strong>
                <p class="hint">
                  Against {plainText(problem)}. {evidence} {ties_with_previous && tieText(place)}{" "}
                  {toRead.filter(isListed).map((row, at) => (
                    <>
                      {at > 0 && ", "}
                      <a href={linkTo({ row })}>row {row}</a>
                    </>
                  ))}
                </p>
              </li>
            ))}
          </ol>
        </Section>
      )}
    </div>
  );
}
