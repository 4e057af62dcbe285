import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { ambiguityProblem, canonicalSecret, generateSecret, secretPrefix, secretProblem } from "./secret-formats";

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

test("a standard secret that is brought along must be the base64 of 24 to 75 bytes", () => {
  for (const secret of [`whsec_${base64Of(24)}`, `whsec_${base64Of(75)}`, base64Of(32)]) {
    expect(secretProblem("standard", secret)).toBeNull();
  }
  for (const text of ["", base64Of(23), base64Of(76), "not base64, but long enough to pass for it"]) {
    expect(secretProblem("standard", `whsec_${text}`)).toContain("base64 of 24 to 75 bytes");
  }
  expect(secretProblem("standard", `whsec_${Buffer.alloc(32, 0xfb).toString("base64url")}`)).toContain("base64url");
  expect(secretProblem("standard", `whsk_${base64Of(32)}`)).toContain("Ed25519");
});

test("bare letters and digits are ambiguous as a standard secret, and only as that", () => {
  const hex = "0123456789abcdef".repeat(2);
  for (const secret of [hex, hex.repeat(2).toUpperCase()])
    expect(ambiguityProblem("standard", secret)).toContain("hex");
  expect(ambiguityProblem("standard", "CorrectHorseBatteryStaple2026abc")).toContain("plain text");
  for (const secret of [`whsec_${hex}`, base64Of(24), base64Of(32)]) {
    expect(ambiguityProblem("standard", secret)).toBeNull();
  }
  expect(ambiguityProblem("plugin", hex)).toBeNull();
});

test("every spelling of a standard key becomes one that the reference library takes", () => {
  const padded = `whsec_${base64Of(32)}`;
  for (const spelling of [padded.slice(0, -1), `${padded.slice(0, -2)}t=`]) {
    expect(() => new Webhook(spelling)).toThrow();
    expect(canonicalSecret("standard", spelling)).toBe(padded);
  }
  expect(canonicalSecret("standard", base64Of(32))).toBe(padded);
  expect(() => new Webhook(padded)).not.toThrow();
  expect(canonicalSecret("callback", padded.slice(0, -1))).toBe(padded.slice(0, -1));
});

test("a secret used as text must be long enough and plain ASCII", () => {
  expect(secretProblem("callback", "a-receiver's-own-secret")).toBeNull();
  for (const secret of ["whsec_0123456789", "zażółć-gęślą-jaźń-1234", "two words, long enough", "x".repeat(257)]) {
    expect(secretProblem("callback", secret)).toContain("16 to 256");
  }
  expect(secretProblem("partner", "a-receiver's-own-secret")).toContain("no signing secret");
});
