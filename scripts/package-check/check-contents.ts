import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, relative } from "node:path";
import { dependencies } from "@/package.json";

const NOT_TO_SHIP = /^\.next\/(cache|dev|node_modules)\/|\.map$|\.test\.\w+$|(^|\/)\.env$/;
/** Next.js loads these, and asks for them as peers. */
const PEERS = ["react", "react-dom"];

function packagesImportedBy(code: string): string[] {
  const names = [...code.matchAll(/^(?:import|\}).* from "([^"]+)";$|\bimport\("([^"]+)"\)/gm)].map((found) =>
    String(found[1] ?? found[2]),
  );
  return names
    .filter((name) => !isBuiltin(name) && !name.startsWith("."))
    .map((name) => name.split("/", name[0] === "@" ? 2 : 1).join("/"));
}

/** `folder` is the installed package. */
export function checkContents(folder: string): void {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .filter((file) => !file.startsWith("node_modules/"));
  const read = (file: string): string => readFileSync(join(folder, file), "utf8");

  const strays = files.filter((file) => NOT_TO_SHIP.test(file));
  assert.deepEqual(strays, [], "The package holds files that nothing runs.");
  const tied = files.filter((file) =>
    [`"${process.cwd()}"`, `"${process.cwd()}/`].some((path) => read(file).includes(path)),
  );
  assert.deepEqual(tied, [], "Files name the folder that they were built in.");

  const bundles = files.filter((file) => /^(sdk\/)?dist\/.*\.js$/.test(file));
  const loaded = new Set([...bundles.map(read).flatMap(packagesImportedBy), ...PEERS]);
  assert.deepEqual([...loaded].sort(), Object.keys(dependencies).sort(), "The dependencies aren't what is loaded.");
}
