import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, includeIgnoreFile } from "eslint/config";
import typescript from "typescript-eslint";

const TESTS = ["**/*.test.ts", "testing/**", "e2e/**"];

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
  {
    files: ["{app,components}/**/*.{ts,tsx}"],
    ignores: ["components/ui/link.tsx"],
    rules: { "no-restricted-imports": ["error", { name: "next/link", message: "Use components/ui/link." }] },
  },
);
