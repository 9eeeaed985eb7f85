import type { VNode } from "preact";
import {
  type BatchData,
  type PageRun,
  RUN_DATA_FILE,
  type RunRow,
  type SearchWords,
} from "../../src/render/page/data.js";
import { Notices } from "../parts/basics.js";
import { DetailFrame } from "../parts/detail-frame.js";
import { Frame } from "../parts/frame.js";
import { LIST_KEYS } from "../parts/keys.js";
import { Loaded, useScript } from "../parts/load.js";
import { useOpensAt, useReturn } from "../parts/place.js";
import { useRoute } from "../parts/route.js";
import { RUN_KEYS, RunView } from "../run/run-view.js";
import { Evidence } from "./evidence.js";
import { Overview } from "./overview.js";
import { RunTable } from "./run-table.js";
import { isFiltered, rowOf, selectRuns } from "./select-runs.js";

export function BatchPage({ batch }: { batch: BatchData }): VNode {
  const route = useRoute();
  const words = useScript<SearchWords>(route.q ? RUN_DATA_FILE : undefined);
  const runs = selectRuns(batch.runs, route, words?.data);
  const open = batch.runs.find(({ dir }) => dir === route.run);
  const last = useReturn(open?.dir);
  useOpensAt("runs", isFiltered(route));
  if (open) {
    return (
      <DetailFrame
        name="run"
        ids={runs.map(({ dir }) => dir)}
        id={open.dir}
        title={open.name}
        back="All runs"
        keys={RUN_KEYS}
        fills
      >
        <LoadedRun key={open.dir} row={open} all={batch.runs} />
      </DetailFrame>
    );
  }
  return (
    <Frame title={batch.about.join(" · ")} keys={[...LIST_KEYS, ["/", "search"]]}>
      <Notices
        notes={[
          route.run !== undefined && "The link names a run that is not in this report.",
          words !== undefined &&
            !words.data &&
            `Commands and files can't be searched, as ${RUN_DATA_FILE} is not beside this page.`,
        ]}
      />
      <Overview batch={batch} />
      <Evidence batch={batch} />
      <RunTable all={batch.runs} runs={runs} route={route} last={last} />
    </Frame>
  );
}

function LoadedRun({ row, all }: { row: RunRow; all: readonly RunRow[] }): VNode {
  const brief = (
    <>
      <h1>{row.cause ?? row.status}</h1>
      <p>{row.explanation}</p>
    </>
  );
  return (
    <Loaded<PageRun> script={`${row.dir}/${RUN_DATA_FILE}`} otherwise={brief}>
      {(run) => <RunView run={run} peer={rowOf(all, run.result.passing_peer)} />}
    </Loaded>
  );
}
