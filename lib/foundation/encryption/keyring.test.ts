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

test("cookies and fingerprints outlive every key, and a key's own bytes only the next change", () => {
  const [a, b, c] = ["a", "b", "c"].map((letter) => letter.repeat(32));
  function change(from: string, to: string, stored) {
    const both = new Keyring(to, [from]);
    expect(both.follow(stored) && both.follow(both.afterSwitch())).toBe(true);
    const [alone, result] = [new Keyring(to), both.afterRekey()];
    expect([alone.follow(result), new Keyring(from).follow(result)]).toEqual([true, false]);
    return [alone, result] as const;
  }
  const underA = keyring.seal("table:1", "x");
  const [second, stored] = change(a, b, { keyId: keyring.keyId, wrappedKeys: null });
  const [third] = change(b, c, stored);

  expect(third.open("table:1", second.reseal("table:1", underA))).toBe("x");
  expect(() => third.open("table:1", underA)).toThrow("another key");
  expect(third.sessionSecret).toBe(keyring.sessionSecret);
  expect(third.fingerprint("purpose", "x")).toEqual(keyring.fingerprint("purpose", "x"));
  expect(third.setupToken).not.toBe(keyring.setupToken);
});
