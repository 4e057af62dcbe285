export const NEEDED_NODE = "Node.js 24.6 or later (or 22, from 22.19)";

/** Node.js 23 ended before it got what 22.19 has. */
export function isRecentNode(version) {
  const [major, minor] = version.split(".").map(Number);
  return major > 24 || (major === 24 && minor >= 6) || (major === 22 && minor >= 19);
}
