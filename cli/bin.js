#!/usr/bin/env node
// Apart from the bundle, whose imports fail on an old Node.js before any of its own code runs.
import { isRecentNode, NEEDED_NODE } from "./node-version.js";

if (!isRecentNode(process.versions.node)) {
  console.error(`Hookwright needs ${NEEDED_NODE}, and this is ${process.versions.node}.`);
  process.exit(1);
}
await import("../dist/hookwright.js");
