import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";

const LINKS = join(".next", "node_modules");
const SETTINGS = join(".next", "required-server-files.json");

/** Frees the built console from the folder that it was built in, so that it also runs from an installed package. */
export function detachConsole() {
  importPackagesByName();
  const root = process.cwd();
  const isOurs = (value) => typeof value === "string" && (value + sep).startsWith(root + sep);
  const toRelative = (_name, value) => (isOurs(value) ? relative(root, value) || "." : value);
  writeFileSync(SETTINGS, JSON.stringify(JSON.parse(readFileSync(SETTINGS, "utf8")), toRelative));
}

/** Turbopack imports a package that it doesn't bundle through a symlink named NAME-HASH, and `npm pack` drops links. */
function importPackagesByName() {
  if (!existsSync(LINKS)) return;
  const aliases = readdirSync(LINKS).flatMap((name) =>
    name.startsWith("@") ? readdirSync(join(LINKS, name)).map((scoped) => `${name}/${scoped}`) : name,
  );
  const server = join(".next", "server");
  for (const file of readdirSync(server, { recursive: true }).filter((name) => name.endsWith(".js"))) {
    const code = readFileSync(join(server, file), "utf8");
    const named = aliases.reduce((text, alias) => text.replaceAll(alias, alias.replace(/-[0-9a-f]+$/, "")), code);
    if (named !== code) writeFileSync(join(server, file), named);
  }
  rmSync(LINKS, { recursive: true });
}
