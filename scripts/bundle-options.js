/** One file of our own code. Node.js strips no types under node_modules, so the package can't ship the source. */
export const bundleOptions = {
  entryPoints: ["cli/main.ts"],
  outfile: "dist/hookwright.js",
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "node22",
  sourcemap: true,
  sourcesContent: false,
  logLevel: "warning",
};
