import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { PROFILES } from "./profiles/built-in";
import { ambiguityProblem, canonicalSecret, generateSecret, secretPrefix, secretProblem } from "./secret-formats";

const base64Of = (bytes: number) => Buffer.alloc(bytes, 0xfb).toString("base64");

test.each([
  ["standard", /^whsec_[A-Za-z0-9+/]{43}=$/],
  ["plugin", /^[\w-]{86}$/],
  ["automation", /^[\w-]{86}$/],
  ["callback", /^whsec_[0-9a-f]{64}$/],
] as const)("a new %s secret looks like %s", (profile, shape) => {
  expect(generateSecret(PROFILES[profile])).toMatch(shape);
  expect(secretProblem(PROFILES[profile], generateSecret(PROFILES[profile]))).toBeNull();
});

test("the prefix is any whsec_ and six characters, but at most a quarter where a secret may be short", () => {
  const prefixes = (profile) =>
    ["whsec_abcdefghijklmnop", "abcdefghijklmnop"].map((each) => secretPrefix(profile, each));
  expect(prefixes(PROFILES.callback)).toEqual(["whsec_abcdef", "abcdef"]);
  expect(prefixes(PROFILES.stripe)).toEqual(["whsec", "abcd"]);
});

test("a standard secret that is brought along must be the base64 of 24 to 75 bytes", () => {
  for (const secret of [`whsec_${base64Of(24)}`, `whsec_${base64Of(75)}`, base64Of(32)]) {
    expect(secretProblem(PROFILES.standard, secret)).toBeNull();
  }
  for (const text of ["", base64Of(23), base64Of(76), "not base64, but long enough to pass for it"]) {
    expect(secretProblem(PROFILES.standard, `whsec_${text}`)).toContain("base64 of 24 to 75 bytes");
  }
  expect(secretProblem(PROFILES.standard, `whsec_${Buffer.alloc(32, 0xfb).toString("base64url")}`)).toContain(
    "base64url",
  );
  expect(secretProblem(PROFILES.standard, `whsk_${base64Of(32)}`)).toContain("Ed25519");
});

test("bare letters and digits are ambiguous as a standard secret, and only as that", () => {
  const hex = "0123456789abcdef".repeat(2);
  for (const secret of [hex, hex.repeat(2).toUpperCase()])
    expect(ambiguityProblem(PROFILES.standard, secret)).toContain("hex");
  expect(ambiguityProblem(PROFILES.standard, "CorrectHorseBatteryStaple2026abc")).toContain("plain text");
  for (const secret of [`whsec_${hex}`, base64Of(24), base64Of(32)]) {
    expect(ambiguityProblem(PROFILES.standard, secret)).toBeNull();
  }
  expect(ambiguityProblem(PROFILES.plugin, hex)).toBeNull();
  for (const secret of ["********", "[masked]", "sk_••••1234"])
    expect(ambiguityProblem(PROFILES.github, secret)).toContain("masked");
});

test("every spelling of a standard key becomes one that the reference library takes", () => {
  const padded = `whsec_${base64Of(32)}`;
  for (const spelling of [padded.slice(0, -1), `${padded.slice(0, -2)}t=`]) {
    expect(() => new Webhook(spelling)).toThrow();
    expect(canonicalSecret(PROFILES.standard, spelling)).toBe(padded);
  }
  expect(canonicalSecret(PROFILES.standard, base64Of(32))).toBe(padded);
  expect(() => new Webhook(padded)).not.toThrow();
  expect(canonicalSecret(PROFILES.callback, padded.slice(0, -1))).toBe(padded.slice(0, -1));
});

test("a secret used as text must be long enough and plain ASCII", () => {
  expect(secretProblem(PROFILES.callback, "a-receiver's-own-secret")).toBeNull();
  for (const secret of ["whsec_0123456789", "zażółć-gęślą-jaźń-1234", "two words, long enough", "x".repeat(257)]) {
    expect(secretProblem(PROFILES.callback, secret)).toContain("16 to 256");
  }
  expect(secretProblem(PROFILES.partner, "a-receiver's-own-secret")).toContain("no signing secret");
});
