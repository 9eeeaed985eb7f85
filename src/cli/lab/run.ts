import { join } from "node:path";
import { splitSizes } from "../../lab/convert/records.js";
import { type Dataset, digestOf, trainSetOf } from "../../lab/dataset.js";
import { checkReport, recommendGraph } from "../../lab/recommend/recommend.js";
import { reportOnTrain } from "../../lab/report/report.js";
import { loadGraphFor } from "../../lab/saved-graph.js";
import { GRAPH_FILE, REPORT_FILE, readDataset, readReport } from "../../lab/store.js";
import { asText } from "../../render/blocks.js";
import { reportLine } from "../../render/lab/dataset.js";
import { graphFiles, reportFiles } from "../../render/lab/files.js";
import { graphBlocks, topologyText } from "../../render/lab/graph.js";
import { proofBlocks } from "../../render/lab/proof.js";
import { PAGE_FILE } from "../../render/page/data.js";
import { TraceAgentError } from "../../support/errors.js";
import { counted } from "../../support/text.js";
import { keepHeapSmall } from "../engine.js";
import { openPage } from "../open-page.js";
import { note, print, printJson, warn } from "../output.js";
import { type Converted, type ConvertFlags, conversionFiles, convertInput } from "./convert.js";
import { writeOutputs } from "./files.js";
import { type MeasureFlags, measurerFor } from "./measurer.js";

interface RunFlags extends Omit<ConvertFlags, "input">, MeasureFlags {
  input?: string[];
  source?: string;
  open?: boolean;
  skipConvert?: boolean;
  skipReports?: boolean;
  skipRecommend?: boolean;
}

/** Writes nothing until every phase is through, so a failure leaves the earlier artifacts as they were. */
export async function runCommand(flags: RunFlags): Promise<void> {
  const { outDir, reportsDir, skipConvert, skipReports, skipRecommend } = flags;
  const [reportPath, graphPath] = [join(reportsDir, REPORT_FILE), join(reportsDir, GRAPH_FILE)];
  const measure = measurerFor(flags);
  keepHeapSmall();

  const { dataset, inputs } = skipConvert ? reuseConversion(flags) : convertInput({ ...flags, input: inputOf(flags) });
  const train = trainSetOf(dataset);
  const earlierReport = skipReports ? readReport(reportPath) : undefined;
  if (earlierReport) checkReport(earlierReport, train, reportPath);
  const earlierGraph = skipRecommend
    ? loadGraphFor(dataset, graphPath, { mustMatch: true, onWarning: warn })
    : undefined;

  phase(1, "Convert traces and split them", skipConvert);
  note(`     ${sizesLine(dataset)}`);
  phase(2, "Report [train only]", skipReports);
  const report = earlierReport ?? reportOnTrain(train, flags.source);
  note(`     ${reportLine(report)}`);
  phase(3, "Recommend, fit and freeze the graph [train only]", skipRecommend);
  const graph = earlierGraph ?? (await recommendGraph(report, train));
  note(`     ${topologyText(graph)}`);
  phase(4, "Evaluate on all, train, dev and test");
  const measured = await measure(graph, dataset);
  if (!measured) return;
  phase(5, `Write ${skipConvert ? reportsDir : `${outDir} and ${reportsDir}`}\n`);
  const files = [
    ...(skipConvert ? [] : conversionFiles(dataset, flags)),
    ...(skipReports ? [] : reportFiles(report, dataset, reportsDir)),
    ...(skipRecommend ? [] : graphFiles(graph, train, graphPath)),
    ...measured.files,
  ];
  writeOutputs(files, inputs);

  const { per_tool: _tools, per_field: _fields, coverage: _coverage, ...summary } = measured.evaluation;
  const pointer = `By tool, field and row: ${join(reportsDir, PAGE_FILE)}, and proof_table.md beside it. The frozen graph: ${graphPath}`;
  if (flags.format === "json")
    printJson({ ...summary, ...measured.printedCosts, nodes: graph.nodes, confidence: graph.confidence });
  else print(asText([...proofBlocks(measured.evaluation, measured.costs, graphBlocks(graph)), pointer]));
  if (flags.open) await openPage(reportsDir);
}

function phase(number: number, title: string, skipped = false): void {
  note(`${number}/5  ${title}${skipped ? " (skipped)" : ""}`);
}

function sizesLine({ conversations, manifest }: Dataset): string {
  const { all, train, dev, test } = splitSizes(conversations);
  const tasks = manifest.unit === "task" ? `${counted(all.simulations, "simulation")} of ` : "";
  return `${tasks}${counted(all.tasks, manifest.unit)}, ${counted(all.rows, "row")}: ${train.rows} train, ${dev.rows} dev, ${test.rows} test`;
}

function inputOf({ input }: RunFlags): string[] {
  if (input) return input;
  throw new TraceAgentError("no --input was given", {
    remedy: "Name the traces, or add --skip-convert to use --out-dir.",
  });
}

/** The data in `--out-dir`, provided that it is what the flags would have made. */
function reuseConversion(flags: RunFlags): Converted {
  const dataset = readDataset(flags.outDir);
  const { input, ratio = dataset.manifest.ratio, seed = dataset.manifest.seed } = flags;
  const refuse = (what: string): never => {
    throw new TraceAgentError(`its artifacts were made from ${what}`, {
      path: flags.outDir,
      remedy: "Leave out --skip-convert.",
    });
  };
  if (seed !== dataset.manifest.seed || ratio.join() !== dataset.manifest.ratio.join())
    refuse("another --ratio or --seed");
  if (!input) {
    if (flags.tools === undefined && flags.domain === undefined) return { dataset, inputs: [] };
    throw new TraceAgentError("--tools and --domain apply to --input", {
      remedy: "Give --input too, or leave them out.",
    });
  }
  const fresh = convertInput({ ...flags, input, ratio, seed });
  if (digestOf(fresh.dataset.conversations) !== digestOf(dataset.conversations)) refuse("other input");
  const [given, stored] = [fresh.dataset, dataset].map(({ registry }) => digestOf([], registry.tools));
  if (flags.tools !== undefined && given !== stored) refuse("other tools");
  return { dataset, inputs: fresh.inputs };
}
