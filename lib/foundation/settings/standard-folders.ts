import { createRequire } from "node:module";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

export function isRoot(): boolean {
  return process.getuid?.() === 0;
}

export function defaultDataDir(): string {
  if (process.platform === "win32") return join(localAppData(), "Hookwright", "Data");
  if (process.platform === "darwin") return join(homedir(), "Library", "Application Support", "Hookwright");
  if (isRoot()) return "/var/lib/hookwright";
  return join(process.env.XDG_DATA_HOME || join(homedir(), ".local", "share"), "hookwright");
}

/** Holds downloaded programs. Root's is outside its home, because an unprivileged user must run them. */
export function cacheDir(): string {
  if (process.platform === "win32") return join(localAppData(), "Hookwright", "Cache");
  if (process.platform === "darwin") return join(homedir(), "Library", "Caches", "Hookwright");
  if (isRoot()) return "/var/cache/hookwright";
  return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "hookwright");
}

function localAppData(): string {
  return process.env.LOCALAPPDATA || join(homedir(), "AppData", "Local");
}

/** The folder of package.json, found by the package's own name so that source and bundle agree. */
export function packageRoot(): string {
  return dirname(createRequire(import.meta.url).resolve("hookwright/package.json"));
}
