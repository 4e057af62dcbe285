import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { downloadedPrograms, downloadPrograms } from "./download-programs";
import { serverAccount } from "./server-account";

const MIN_MAJOR = 14;
const DOWNLOADED_MAJOR = 17;
const EXE = process.platform === "win32" ? ".exe" : "";

/** Where packagers keep one folder per major version, off the PATH. */
const VERSIONED_PLACES = ["/usr/lib/postgresql", "/usr", "/opt/homebrew/opt", "/usr/local/opt"];

/**
 * The folder of PostgreSQL's server programs: the machine's own where they will do, else a downloaded copy.
 * `major` is that of an existing cluster, which no other version can open.
 */
export function findPrograms(major: number | null): string {
  const suits = (bin: string): boolean => {
    const found = majorOf(bin);
    return major === null ? found >= MIN_MAJOR : found === major;
  };
  const wanted = major ?? DOWNLOADED_MAJOR;
  return [...machineFolders(), ...downloadedPrograms(wanted)].find(suits) ?? downloadPrograms(wanted, suits);
}

function machineFolders(): string[] {
  const onPath = (process.env.PATH ?? "").split(delimiter);
  const configured = spawnSync("pg_config", ["--bindir"], { encoding: "utf8" });
  const versioned = VERSIONED_PLACES.filter(existsSync).flatMap((place) =>
    readdirSync(place)
      .filter((name) => /^(pgsql-|postgresql@)?\d+$/.test(name))
      .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))
      .map((name) => join(place, name, "bin")),
  );
  return [...onPath, ...(configured.status === 0 ? [configured.stdout.trim()] : []), ...versioned]
    .map((bin) => join(bin, `postgres${EXE}`))
    .filter(existsSync)
    .map((program) => dirname(realpathSync(program)));
}

/** Zero unless all the programs are there and the server's user can run them. */
function majorOf(bin: string): number {
  if (!["initdb", "pg_ctl"].every((name) => existsSync(join(bin, name + EXE)))) return 0;
  const result = spawnSync(join(bin, "postgres"), ["--version"], { ...serverAccount(), cwd: "/", encoding: "utf8" });
  return result.status === 0 ? Number(/\(PostgreSQL\) (\d+)/.exec(result.stdout)?.[1] ?? 0) : 0;
}
