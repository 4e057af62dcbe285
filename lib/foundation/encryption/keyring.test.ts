import { expect, test } from "vitest";
import { Keyring } from "./keyring";

const keyring = new Keyring("a".repeat(32));

test("a sealed value opens only in its own row, under its own key, unchanged", () => {
  const sealed = keyring.seal("table:1", "pässword");
  const altered = Buffer.from(sealed).fill(sealed[20] ^ 1, 20, 21);

  expect(keyring.open("table:1", sealed)).toBe("pässword");
  expect(() => keyring.open("table:2", sealed)).toThrow();
  expect(() => keyring.open("table:1", altered)).toThrow();
  expect(() => new Keyring("b".repeat(32)).open("table:1", sealed)).toThrow("another key");
});

test("the same value never seals the same way twice", () => {
  expect(keyring.seal("table:1", "x")).not.toEqual(keyring.seal("table:1", "x"));
});
