import { hash } from "node:crypto";

/** Numbers from 0 up to 1 that the seed and the stream's name decide. */
export function seededRandom(seed: number, stream: string): () => number {
  let drawn = 0;
  return () => hash("sha256", `${seed}:${stream}:${drawn++}`, "buffer").readUInt32BE() / 2 ** 32;
}
