import { expect, test } from "vitest";
import { generateSecret, secretPrefix, secretProblem } from "./secret-formats";

const base64Of = (bytes: number) => Buffer.alloc(bytes, 0xfb).toString("base64");

test.each([
  ["standard", /^whsec_[A-Za-z0-9+/]{43}=$/],
  ["plugin", /^[\w-]{86}$/],
  ["automation", /^[\w-]{86}$/],
  ["callback", /^whsec_[0-9a-f]{64}$/],
] as const)("a new %s secret looks like %s", (profile, shape) => {
  expect(generateSecret(profile)).toMatch(shape);
  expect(secretProblem(profile, generateSecret(profile))).toBeNull();
});

test("the prefix is any whsec_ and six characters", () => {
  expect(["whsec_abcdefgh", "abcdefgh"].map(secretPrefix)).toEqual(["whsec_abcdef", "abcdef"]);
});

test("a standard secret that is brought along must be the base64 of 24 to 64 bytes", () => {
  for (const secret of [`whsec_${base64Of(24)}`, `whsec_${base64Of(64)}`, base64Of(32)]) {
    expect(secretProblem("standard", secret)).toBeNull();
  }
  for (const text of ["", base64Of(23), base64Of(65), "not base64, but long enough to pass for it"]) {
    expect(secretProblem("standard", `whsec_${text}`)).toContain("base64 of 24 to 64 bytes");
  }
});

test("a secret used as text must be long enough and plain ASCII", () => {
  expect(secretProblem("callback", "a-receiver's-own-secret")).toBeNull();
  for (const secret of ["whsec_0123456789", "zażółć-gęślą-jaźń-1234", "two words, long enough", "x".repeat(257)]) {
    expect(secretProblem("callback", secret)).toContain("16 to 256");
  }
  expect(secretProblem("partner", "a-receiver's-own-secret")).toContain("no signing secret");
});
