// Who may import whom. `npm run lint` holds the code to it. Imports of types count too.

/** Each may import those after it, and none before. */
const LAYERS = [
  "api",
  "reporting",
  "delivery",
  "publishing",
  "configuration",
  "accounts",
  "runtime",
  "egress",
  "wire",
  "foundation",
];

/** The other top folders that each may import. */
const TOP_FOLDERS = {
  app: ["components", "lib", "sdk"],
  components: ["lib", "sdk"],
  lib: [],
  worker: ["lib"],
  cli: ["worker", "lib"],
  sdk: ["lib"],
  demo: ["cli", "worker", "lib"],
};

const SERVER_PACKAGES = "^node_modules/(pg|pg-boss|pino|nodemailer|undici|@prisma|@node-rs)/";
const SERVER_MODULES = "^lib/(runtime/|foundation/(db|jobs|migrations)/|egress/(?!destination-url))";

const forbid = (name, from, to) => ({ name, severity: "error", from: { path: from }, to });

export default {
  forbidden: [
    forbid("no-cycles", "", { circular: true }),
    {
      name: "no-cycles-between-features",
      severity: "error",
      scope: "folder",
      from: { path: "^lib/[^/]+/[^/]+$" },
      to: { path: "^lib/[^/]+/[^/]+$", circular: true },
    },
    ...LAYERS.map((layer, index) =>
      forbid(`${layer}-imports-only-lower-layers`, `^lib/${layer}/`, {
        path: `^lib/(?!(${LAYERS.slice(index).join("|")})/)`,
      }),
    ),
    forbid("lib-has-only-layers", "", { path: `^lib/(?!(${LAYERS.join("|")})/)` }),
    ...Object.entries(TOP_FOLDERS).map(([folder, others]) =>
      forbid(`${folder}-imports-only-${[folder, ...others].join("-")}`, `^${folder}/`, {
        path: `^(?!(${[folder, ...others, "node_modules"].join("|")})/)[^/]+/`,
        dependencyTypesNot: ["core"],
      }),
    ),
    forbid("no-server-code-outside-the-server", "^(components|sdk|lib/wire)/", {
      path: [SERVER_PACKAGES, SERVER_MODULES],
    }),
    forbid("components-run-in-the-browser", "^components/", { dependencyTypes: ["core"] }),
    forbid("wire-does-no-io", "^lib/wire/", { dependencyTypes: ["core"], pathNot: "^(crypto|buffer|util)$" }),
    forbid("sdk-imports-only-pure-code", "^sdk/", { path: "^lib/(?!wire/|foundation/ids/)" }),
  ],
  options: {
    exclude: "\\.test\\.ts$|(^|/)dist/hookwright",
    doNotFollow: "node_modules|/generated/",
    tsConfig: { fileName: "tsconfig.json" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default", "types"] },
  },
};
