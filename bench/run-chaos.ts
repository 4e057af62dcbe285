import { runChaos, type ChaosReport } from "./chaos/chaos";
import { ACCIDENTS, CHANGES } from "./chaos/faults";
import { progress } from "./figures";
import { startRig } from "./rig";

const TAKEOVER_SECONDS = 25;
const FAILOVER_SECONDS = 30;

function isSound({
  lost,
  unknown,
  stuck,
  outOfOrder,
  unexplainedRepeats,
  underOldKey,
  longestTakeoverSeconds,
  longestFailoverSeconds,
}: ChaosReport): boolean {
  return (
    lost + unknown + stuck + outOfOrder + unexplainedRepeats + underOldKey === 0 &&
    longestTakeoverSeconds <= TAKEOVER_SECONDS &&
    longestFailoverSeconds <= FAILOVER_SECONDS
  );
}

const seed = Number(process.argv[2] ?? 1);
await using rig = await startRig();

console.log("Without faults");
const calm = await runChaos(rig, { seed, events: 20_000, seconds: 30, faults: [], tell: progress });
console.log(`With faults, seed ${seed}`);
const faults = [...ACCIDENTS, ...ACCIDENTS, "kill a worker", "kill a worker", ...CHANGES] as const;
const stormy = await runChaos(rig, { seed, events: 1_000_000, seconds: 1200, faults: [...faults], tell: progress });

console.table({ "without faults": calm, "with faults": stormy });
const sound = isSound(calm) && isSound(stormy);
console.log(sound ? "Nothing was lost, stuck or out of order." : "FAILED");
process.exitCode = sound ? 0 : 1;
