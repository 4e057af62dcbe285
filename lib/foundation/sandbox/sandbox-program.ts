// The program of a sandbox thread. Node.js loads it as it is, so it imports only its neighbours, by their whole names.
import { getPriority, setPriority } from "node:os";
import { parentPort, workerData, type MessagePort } from "node:worker_threads";
import { Engine } from "./engine.ts";
import { PROGRESS, type Load, type Turn, type TurnResult } from "./sandbox-protocol.ts";

export interface ThreadData {
  progress: Float64Array;
  load: Load;
}

const TURN_MS = 2;
const NICENESS = 19;

const { progress, load } = workerData as ThreadData;
const port = parentPort as MessagePort;
const engine = await Engine.start(progress);

// Only on Linux does a thread have a priority of its own. Elsewhere this would lower the whole process's.
if (load === "overrun" && process.platform === "linux") setPriority(Math.max(NICENESS, getPriority()));

// WebAssembly is compiled as it is first used, which no owner's call should pay for.
engine.call("", { source: "const transform = (input) => ({ input: `${input}`.split(/,/) });", input: "[1.5,{}]" });

function runTurn({ owner, calls }: Turn, turnIndex: number): TurnResult {
  const turn: TurnResult = { results: [], load: "light" };
  const end = performance.now() + TURN_MS;
  progress[PROGRESS.turn] = turnIndex;
  for (const [index, call] of calls.entries()) {
    progress[PROGRESS.call] = index;
    const made = engine.call(owner, call);
    turn.results.push(made.result);
    turn.load = made.load;
    if (performance.now() > end) break;
  }
  return turn;
}

port.on("message", (turns: Turn[]) => {
  const results = turns.map(runTurn);
  progress[PROGRESS.turn] = -1;
  port.postMessage(results);
});
