// Loaded ahead of Hookwright. One SIGUSR2 starts a CPU profile; the next ends it, and writes it as PID.cpuprofile.
import { renameSync, writeFileSync } from "node:fs";
import { Session } from "node:inspector/promises";
import { join } from "node:path";

const file = join(process.env.BENCH_PROFILE_FOLDER ?? "", `${process.pid}.cpuprofile`);

async function profileUntilSignal(): Promise<void> {
  const signalled = new Promise((resolve) => process.once("SIGUSR2", resolve));
  const session = new Session();
  session.connect();
  await session.post("Profiler.enable");
  await session.post("Profiler.start");
  await signalled;
  process.once("SIGUSR2", () => void profileUntilSignal());
  const { profile } = await session.post("Profiler.stop");
  session.disconnect();
  writeFileSync(`${file}.part`, JSON.stringify(profile));
  renameSync(`${file}.part`, file);
}

process.once("SIGUSR2", () => void profileUntilSignal());
