import { totalmem } from "node:os";

/** In bytes: the machine's, or less in a container. */
export function availableMemory(): number {
  return Math.min(totalmem(), process.constrainedMemory() || Infinity);
}
