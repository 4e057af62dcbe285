import fc from "fast-check";
import { expect, test } from "vitest";
import { maskResponse, maskUntimedSignatures } from "./masking";
import { PROFILES } from "./profiles/built-in";

const SECRET = `k3y/ą+ "<&'\\😀%41=`;
const previewOf = (body: string | Buffer, sensitive: string[] = []) =>
  maskResponse({ headers: {}, body: Buffer.from(body) }, sensitive).body;

const json = (text: string) => JSON.stringify(text).slice(1, -1);
const unicodeEscape = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
const HTML: Record<string, string> = { "&": "&amp;", "<": "&lt;", '"': "&quot;", "'": "&#x27;", "/": "&#47;" };
const html = (text: string) => text.replace(/[&<"'/]/g, (character) => HTML[character]!);

const SPELLINGS: Record<string, (text: string) => string> = {
  raw: (text) => text,
  JSON: json,
  "JSON as PHP writes it": (text) =>
    json(text)
      .replaceAll("/", "\\/")
      .replace(/[^ -~]/g, unicodeEscape),
  "JSON with every character escaped": (text) => text.replace(/[^]/g, unicodeEscape),
  "JSON inside JSON": (text) => json(json(text)),
  "a URL": encodeURIComponent,
  "a URL in lower-case hex": (text) => encodeURIComponent(text).replace(/%../g, (escape) => escape.toLowerCase()),
  "a form": (text) => new URLSearchParams({ v: text }).toString().slice(2),
  "a URL inside a URL": (text) => encodeURIComponent(encodeURIComponent(text)),
  HTML: html,
  "JSON inside HTML": (text) => html(json(text)),
  "UTF-8 read as Latin-1": (text) => Buffer.from(text).toString("latin1"),
};

test.each(Object.entries(SPELLINGS))("an echo in %s is masked, and nothing around it changes", (_, spell) => {
  const around = (middle: string) => `a%20b &amp; \\n ${middle} &lt; ${middle}.`;
  expect(previewOf(around(spell(SECRET)), [SECRET])).toBe(around("[masked]"));
});

test("any secret is masked in any spelling", () => {
  const secrets = fc.string({ unit: "grapheme", minLength: 1 }).map((text) => `k3y${text}z`);
  const property = fc.property(secrets, fc.constantFrom(...Object.values(SPELLINGS)), (secret, spell) => {
    expect(previewOf(`(${spell(secret)})`, [secret])).toBe("([masked])");
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("no piece of a secret survives at the cut, even when masking has shortened the text", () => {
  const secret = "Z".repeat(20) + "/Q".repeat(20);
  for (let before = 8020; before < 8200; before++) {
    const body = `${secret}${".".repeat(before)}${encodeURIComponent(secret)}${".".repeat(500)}`;
    expect(previewOf(body, [secret])).not.toMatch(/[ZQ%]/);
  }
});

test("an answer that broke off inside a secret shows none of it", () => {
  const secret = "sk_live_0123456789abcdefghij";
  for (const length of [4, 15, 16, 27])
    expect(previewOf(`key ${secret.slice(0, length)}`, [secret])).toBe("key [masked]");
});

test("overlapping secrets become one mask, and a very short one is masked only where it stands alone", () => {
  expect(previewOf("(abcdefgh)", ["abcdef", "cdefgh", ""])).toBe("([masked])");
  expect(previewOf('{"version":"2","year":2026}', ["2"])).toBe('{"version":"[masked]","year":2026}');
});

test("any bytes give at most 8 KiB of storable text", () => {
  expect(previewOf(Buffer.from("00ffe228", "hex"))).toBe("\uFFFD\uFFFD\uFFFD(");
  expect(previewOf(Buffer.alloc(65_536, 0xff))).toBe("\uFFFD".repeat(2730));
  expect(previewOf(`a${"😀".repeat(9000)}`)).toBe(`a${"😀".repeat(2047)}`);
  expect(previewOf("a".repeat(9000))).toHaveLength(8192);
});

test("response headers are masked and bounded", () => {
  const many = Object.fromEntries(Array.from({ length: 500 }, (_, index) => [`x-${index}`, "v".repeat(5000)]));
  const response = { headers: { location: "/login?key=s3cret%2Fkey", ...many }, body: Buffer.alloc(0) };
  const { headers } = maskResponse(response, ["s3cret/key"]);
  expect(headers.location).toBe("/login?key=[masked]");
  expect(JSON.stringify(headers).length).toBeLessThan(9000);
});

test("of a received request's signatures, only the one without a timestamp is masked", () => {
  const headers = { "x-ACME-signature": "sha256=aa", "x-acme-signature-v2": "sha256=bb" };
  expect(maskUntimedSignatures(PROFILES.automation, headers)).toEqual({
    ...headers,
    "x-ACME-signature": "sha256=[masked]",
  });
  expect(maskUntimedSignatures(PROFILES.plugin, headers)).toEqual(headers);
});
