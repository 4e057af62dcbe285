import { cpus, totalmem } from "node:os";
import { describeFigure, holds, type Figure } from "./figures";
import { startRig, type Rig } from "./rig";
import { drainBacklog, drainWide } from "./scenarios/drain";
import { history } from "./scenarios/history";
import { fairness, latency } from "./scenarios/latency";
import { memory } from "./scenarios/memory";
import { publish } from "./scenarios/publish";

const SCENARIOS: Record<string, (rig: Rig) => Promise<Figure[]>> = {
  drain: drainBacklog,
  wide: drainWide,
  publish,
  latency,
  fairness,
  history,
  memory,
};

const asked = process.argv.slice(2);
const unknown = asked.filter((name) => !(name in SCENARIOS));
if (unknown.length > 0) {
  console.error(`No benchmark is called ${unknown.join(" or ")}. Choose from: ${Object.keys(SCENARIOS).join(", ")}.`);
  process.exit(2);
}

await using rig = await startRig();
const figures: Figure[] = [];
for (const [name, run] of Object.entries(SCENARIOS)) {
  if (asked.length > 0 && !asked.includes(name)) continue;
  console.log(name);
  const measured = await run(rig);
  console.log(measured.map(describeFigure).join("\n"));
  figures.push(...measured);
}

console.log(
  `\n${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node.js ${process.version}`,
);
console.log(figures.map(describeFigure).join("\n"));
process.exitCode = figures.every(holds) ? 0 : 1;
