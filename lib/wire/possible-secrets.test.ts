import { expect, test } from "vitest";
import { canBeSecret, secretsInUrl } from "./possible-secrets";

test.each([
  ["X-Debug", "true", false],
  ["X-Api-Version", "2026-09-01", false],
  ["X-Env", "production", false],
  ["Accept", "application/json", false],
  ["X-Retries", "3", false],
  ["X-Api-Key", "abc", true],
  ["X-Pin", "1234", true],
  ["X-Acme", "swordfish", true],
  ["X-Api-Key-Version", "1", false],
  ["X-Auth-Required", "true", false],
  ["X-Source", "webhooks", false],
])("%s: %s can be a secret: %s", (name, value, expected) => {
  expect(canBeSecret(name, value)).toBe(expected);
});

test("a URL's secrets are its path, its query and their parts that could be one", () => {
  expect(secretsInUrl("https://example.com")).toEqual([]);
  expect(secretsInUrl("https://example.com/")).toEqual([]);
  expect(secretsInUrl("https://example.com:8443/webhooks/a%2Fb12345?v=2&token=x+y")).toEqual([
    "/webhooks/a%2Fb12345",
    "v=2&token=x+y",
    "a%2Fb12345",
    "/webhooks/a/b12345",
    "v=2&token=x y",
    "a/b12345",
    "x y",
  ]);
});

test("a short token is one too, in the path or alone in the query", () => {
  const parts = secretsInUrl("https://example.com/hooks/catch/1234567/okqzab/?debug=true&Zq9x");
  expect(parts.slice(2)).toEqual(["1234567", "okqzab", "Zq9x"]);
});
