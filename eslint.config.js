import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, includeIgnoreFile } from "eslint/config";
import typescript from "typescript-eslint";

const TESTS = ["**/*.test.ts", "testing/**", "e2e/**"];
const FOLDERS = ["app", "components", "lib", "worker", "cli", "sdk", "prisma", "scripts", "testing", "e2e"];

const SERVER_PACKAGES = "^(pg|pg-boss|pino|nodemailer|@prisma/.*|@node-rs/.*)$";
const SERVER_MODULES = "^@/lib/(db|runtime|jobs|egress/(egress|exchange|connection-pool|name-.*))(/|$)";

/** Lets `files` import only the named top folders, and nothing that a further pattern matches. */
function border(files, allowed, ...forbidden) {
  const others = FOLDERS.filter((folder) => !allowed.includes(folder)).join("|");
  const patterns = [
    { regex: `^(@|\\.\\.(/\\.\\.)*)/(${others})/`, message: `This folder may import only ${allowed.join(", ")}.` },
    ...forbidden,
  ];
  return { files: [files], ignores: TESTS, rules: { "no-restricted-imports": ["error", { patterns }] } };
}

const noServerCode = (message) => [SERVER_PACKAGES, SERVER_MODULES].map((regex) => ({ regex, message }));

export default defineConfig(
  includeIgnoreFile(`${import.meta.dirname}/.gitignore`),
  js.configs.recommended,
  typescript.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
    },
  },
  {
    files: ["**/*.{js,mjs}"],
    languageOptions: {
      globals: Object.fromEntries(Object.getOwnPropertyNames(globalThis).map((name) => [name, "readonly"])),
    },
  },
  {
    files: ["**/*.{ts,tsx}"],
    ignores: TESTS,
    extends: [typescript.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "@typescript-eslint/no-floating-promises": "error",
      // React ignores what an event handler returns.
      "@typescript-eslint/no-misused-promises": ["error", { checksVoidReturn: { attributes: false } }],
    },
  },
  // Tests read replies whose shape is the very thing that they check.
  { files: TESTS, rules: { "@typescript-eslint/no-explicit-any": "off" } },
  { files: ["{app,components}/**/*.{ts,tsx}"], extends: [reactHooks.configs.flat.recommended] },

  border("app/**", ["app", "components", "lib", "sdk"]),
  border("components/**", ["components", "lib", "sdk"], ...noServerCode("Components run in the browser."), {
    regex: "^node:",
    message: "Components run in the browser.",
  }),
  border("lib/**", ["lib"]),
  border("lib/wire/**", ["lib"], ...noServerCode("lib/wire does no I/O."), {
    regex: "^node:(?!(crypto|buffer|util)$)",
    message: "lib/wire does no I/O.",
  }),
  border("lib/egress/**", ["lib"], {
    regex: "^(@/lib|\\.\\.)/(?!wire/|egress/)",
    message: "lib/egress may import only lib/wire.",
  }),
  border("worker/**", ["worker", "lib"]),
  border("cli/**", ["cli", "worker", "lib"]),
  border("sdk/**", ["sdk", "lib"], ...noServerCode("The SDK loads no server code."), {
    regex: "^(@|\\.\\.(/\\.\\.)*)/lib/(?!(wire|ids)/)",
    message: "The SDK may import only the pure lib/wire and lib/ids.",
  }),
);
