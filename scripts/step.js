import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const STAMPS = join(".toolchain", "steps");
const NOT_AN_INPUT = /^\.|^(dist|node_modules)$|\.(test\.tsx?|md|tgz)$/;

/** Does `work`, unless `output` exists and was made from the same contents of `inputs` (files or folders). */
export async function step({ name, saying, inputs, output }, work) {
  const stamp = join(STAMPS, name);
  const isDone = (hash) => existsSync(output) && existsSync(stamp) && readFileSync(stamp, "utf8") === hash;
  if (isDone(hashOf(inputs))) return;
  await alone(name, async () => {
    const hash = hashOf(inputs);
    if (isDone(hash)) return;
    console.error(`${saying}…`);
    rmSync(stamp, { force: true });
    await work();
    writeFileSync(stamp, hash);
  });
}

/** Keeps two commands that were started together from doing the same work over each other. */
export async function alone(name, work) {
  const lock = join(STAMPS, `${name}.lock`);
  mkdirSync(STAMPS, { recursive: true });
  for (let tries = 0; !takeLock(lock); tries++) {
    if (tries === 10) console.error(`Waiting for another command, which holds ${lock}…`);
    await sleep(200);
  }
  // A heartbeat rather than a process id, which another program may have by the time that the lock is found stale.
  const heartbeat = setInterval(() => writeFileSync(lock, ""), 1000);
  try {
    await work();
  } finally {
    clearInterval(heartbeat);
    rmSync(lock, { force: true });
  }
}

function takeLock(lock) {
  const lastBeat = statSync(lock, { throwIfNoEntry: false })?.mtimeMs;
  if (Math.abs(Date.now() - lastBeat) > 10_000) rmSync(lock, { force: true });
  try {
    writeFileSync(lock, "", { flag: "wx" });
    return true;
  } catch (error) {
    if (error.code === "EEXIST") return false;
    throw error;
  }
}

function hashOf(inputs) {
  const hash = createHash("sha256").update(`${process.platform} ${process.arch}`);
  for (const file of inputs.filter(existsSync).flatMap(filesIn)) hash.update(`\0${file}\0`).update(readFileSync(file));
  return hash.digest("hex");
}

function filesIn(path) {
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path).filter((name) => !NOT_AN_INPUT.test(name));
  return names.sort().flatMap((name) => filesIn(join(path, name)));
}
