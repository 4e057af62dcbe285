import { expect, test } from "vitest";
import { parseDestination } from "./destination-url";

const longest = "https://example.com/".padEnd(2048, "a");

test.each([
  "https://example.com",
  "https://example.com:8443/in/a%2Fb?z=1&p=%2Fx&k=a+b&flag&z=2",
  "https://example.com/a/../b/%2e/c?q='x'&list[]=1&cut=50%&by=a@b",
  "https://my_app.test/in",
  "https://[2001:db8::1]/in",
  longest,
])("URL %# is kept as typed", (url) => {
  expect(parseDestination(url)).toMatchObject({ ok: true, url });
});

test.each([
  [" https://example.com/in\r\n", "https://example.com/in"],
  ["\uFEFFHTTPS://Example.COM:443/In#part", "https://example.com/In"],
  ["https://bücher.test/żółw?q=a b", "https://xn--bcher-kva.test/%C5%BC%C3%B3%C5%82w?q=a%20b"],
  ["https://0x7f.1/", "https://127.0.0.1/"],
])("%j is stored as %s, which reads the same again", (typed, url) => {
  expect(parseDestination(typed)).toMatchObject({ ok: true, url });
  expect(parseDestination(url)).toEqual(parseDestination(typed));
});

test.each([
  ["http://example.com", "hookwright listen"],
  ["example.com/in", "https://"],
  ["ftp://example.com", "https://"],
  ["https://ada:pw@example.com", "BASIC auth config"],
  ["https://example.com\\.other.test/", "host or port"],
  ["https:///example.com", "host or port"],
  ["https://example.com:0", "host or port"],
  ["https://example.com:65536", "host or port"],
  ["https://a..test", "host or port"],
  ["https://{host}/in", "host or port"],
  ["https://example.com/a\nb", "line break"],
  ["https://example.com/\ud800", "can't be sent"],
  [`${longest}a`, "2,048"],
  [`https://example.com/${"ż".repeat(400)}`, "2,048"],
])("refusal %# names its cause", (url, hint) => {
  expect(parseDestination(url)).toEqual({ ok: false, problem: expect.stringContaining(hint) });
});
