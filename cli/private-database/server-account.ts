import { execFileSync, spawn, spawnSync, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { text } from "node:stream/consumers";
import { StartupError } from "@/lib/foundation/errors";
import { isRoot } from "@/lib/foundation/settings/standard-folders";

interface Account {
  uid: number;
  gid: number;
}

/** PostgreSQL refuses to run as root, so root runs it as an unprivileged user. Null for everyone else. */
export function serverAccount(): Account | null {
  if (!isRoot()) return null;
  const id = (flag: string, name: string): string => spawnSync("id", [flag, name], { encoding: "utf8" }).stdout.trim();
  const name = process.platform === "linux" && ["postgres", "nobody"].find((candidate) => id("-u", candidate));
  if (!name)
    throw new StartupError("PostgreSQL won't run as root. Run Hookwright as another user, or set DATABASE_URL.");
  return { uid: Number(id("-u", name)), gid: Number(id("-g", name)) };
}

/** Makes a folder of root's, new or restored from a backup, the server's own. Another user's stays theirs. */
export function handToServer(folder: string): void {
  const account = serverAccount();
  if (!account || statSync(folder).uid !== 0) return;
  execFileSync("chown", ["-hR", `${account.uid}:${account.gid}`, folder]);
}

/**
 * Starts one of PostgreSQL's programs on `folder`, in its own process group, so that Ctrl-C doesn't take the database
 * from under requests in flight. Root runs it as the folder's owner, who may be unable to walk down to it (under /root,
 * say), so it is handed the folder already open, and `args` is given a path through that descriptor.
 */
export function spawnOnFolder(
  program: string,
  folder: string,
  args: (path: string) => string[],
  errors: number | "pipe",
): ChildProcess {
  const { uid, gid } = statSync(folder);
  const account = isRoot() ? { uid, gid } : null;
  const handed = account ? [openSync(folder, "r")] : [];
  try {
    return spawn(program, args(account ? "/proc/self/fd/3" : folder), {
      ...account,
      cwd: account ? "/" : tmpdir(),
      // The operator's PG… variables are meant for other servers, and our secrets aren't this one's business.
      env: { PATH: process.env.PATH, SystemRoot: process.env.SystemRoot, LC_ALL: "C", NODE_ENV: "production" },
      stdio: ["ignore", "ignore", errors, ...handed],
      detached: true,
      windowsHide: true,
    });
  } finally {
    handed.forEach(closeSync);
  }
}

export async function runOnFolder(program: string, folder: string, args: (path: string) => string[]): Promise<void> {
  const child = spawnOnFolder(program, folder, args, "pipe");
  const [errors] = await Promise.all([child.stderr ? text(child.stderr) : "", once(child, "exit")]);
  if (child.exitCode !== 0) throw new StartupError(`${program} failed on ${folder}:\n${errors.trim()}`);
}
