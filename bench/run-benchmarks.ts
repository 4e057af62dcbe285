import { cpus, totalmem } from "node:os";
import { resolve } from "node:path";
import { Argument, program } from "commander";
import { describeFigure, holds, type Figure } from "./figures";
import { createProfiler } from "./profiles";
import { startRig, type Rig } from "./rig";
import { crowd, manyTenants, slowAnswer, slowReceivers } from "./scenarios/busy-webhooks";
import { drainBacklog, drainWide } from "./scenarios/drain";
import { fanOut, latency, single } from "./scenarios/end-to-end";
import { endlessTransforms, fairness } from "./scenarios/fairness";
import { history } from "./scenarios/history";
import { importRows } from "./scenarios/import";
import { memory } from "./scenarios/memory";
import { burst, heldKey, largeBodies } from "./scenarios/noisy-publishers";
import { options } from "./scenarios/options";
import { platform } from "./scenarios/platform";
import { pooler } from "./scenarios/pooler";
import { publish } from "./scenarios/publish";
import { upgrade } from "./scenarios/upgrade";

type Scenario = (rig: Rig, rounds: number) => Promise<Figure[]>;

const GROUPS: Record<string, Record<string, Scenario>> = {
  "end-to-end": { single, "fan-out": fanOut, latency },
  neighbours: {
    burst,
    "large-bodies": largeBodies,
    "held-key": heldKey,
    "slow-answer": slowAnswer,
    crowd,
    "many-tenants": manyTenants,
    "endless-transforms": endlessTransforms,
    "slow-receivers": slowReceivers,
  },
  parts: {
    drain: drainBacklog,
    wide: drainWide,
    options,
    publish,
    fairness,
    history,
    platform,
    import: importRows,
    pooler,
    upgrade,
    memory,
  },
};

const names = Object.entries(GROUPS).flatMap(([group, scenarios]) => [group, ...Object.keys(scenarios)]);
const { args: asked } = program
  .name("npm run bench --")
  .addArgument(new Argument("[names...]", "scenarios or groups of them; all if none is named").choices(names))
  .option("--once", "take one round of an end-to-end scenario, not the median of three")
  .option("--profile <folder>", "write V8 CPU profiles of web and worker, which slows them")
  .parse();
const { once, profile } = program.opts<{ once?: boolean; profile?: string }>();

await using rig = await startRig(profile ? createProfiler(resolve(profile)) : undefined);
const figures: Figure[] = [];
for (const [group, scenarios] of Object.entries(GROUPS)) {
  for (const [name, run] of Object.entries(scenarios)) {
    if (asked.length > 0 && !asked.includes(name) && !asked.includes(group)) continue;
    console.log(name);
    const measured = await run(rig, once ? 1 : 3);
    console.log(measured.map(describeFigure).join("\n"));
    figures.push(...measured);
  }
}

console.log(
  `\n${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node.js ${process.version}`,
);
console.log(figures.map((figure) => describeFigure({ ...figure, notes: [] })).join("\n"));
process.exitCode = figures.every(holds) ? 0 : 1;
