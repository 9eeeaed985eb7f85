import type { VNode } from "preact";
import type { LabData } from "../../src/render/page/lab-data.js";
import { counted } from "../../src/support/text.js";
import { Notices } from "../parts/basics.js";
import { DetailFrame } from "../parts/detail-frame.js";
import { Frame } from "../parts/frame.js";
import { LIST_KEYS } from "../parts/keys.js";
import { useOpensAt, useReturn } from "../parts/place.js";
import { useRoute } from "../parts/route.js";
import { AgentSection } from "./agent-section.js";
import { Breakdown } from "./breakdown.js";
import { GraphSection } from "./graph-section.js";
import { Headline } from "./headline.js";
import { Heatmaps } from "./heatmaps.js";
import { Ladder } from "./ladder.js";
import { RowList } from "./row-list.js";
import { RowView } from "./row-view.js";
import { selectRows, sliceOf, unitOf } from "./slice.js";

export function LabPage({ lab }: { lab: LabData }): VNode {
  const route = useRoute();
  const slice = sliceOf(lab, route);
  const rows = selectRows(lab.rows, slice, route);
  const open = route.row === undefined ? undefined : lab.rows.find(({ index }) => String(index) === route.row);
  const last = useReturn(open && String(open.index));
  useOpensAt("rows", Boolean(route.tool || route.field));
  if (open) {
    return (
      <DetailFrame
        name="row"
        id={String(open.index)}
        ids={rows.map(({ index }) => String(index))}
        title={`row ${open.index} · ${unitOf(lab)} ${open.task} · ${open.split} split`}
        back="The lab"
        fills
      >
        <RowView lab={lab} row={open} variant={slice.variant} mark={route.mark} />
      </DetailFrame>
    );
  }
  const sources = lab.sources.length > 3 ? [counted(lab.sources.length, "file")] : lab.sources;
  return (
    <Frame title={["lab", ...sources].join(" · ")} keys={LIST_KEYS}>
      <Notices
        notes={[...lab.caveats, route.row !== undefined && "The link names a row that is not in this report."]}
      />
      <AgentSection lab={lab} />
      <Headline lab={lab} />
      <GraphSection lab={lab} />
      <Ladder lab={lab} route={route} />
      <Breakdown lab={lab} slice={slice} />
      <RowList rows={rows} slice={slice} route={route} unit={unitOf(lab)} last={last} />
      <Heatmaps heatmaps={lab.heatmaps} />
    </Frame>
  );
}
