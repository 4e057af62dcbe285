import { expect, test } from "vitest";
import { ResponseHead } from "./response-head";

const INTERIM = "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Early Hints\r\nLink: </100>\r\n\r\n";
const BODY = "HTTP/1.1 100 Continue\n\n";
const SOUND = `HTTP/1.1 200 OK\r\nA:\r\nContent-Length: 23\r\nB: é\r\n\r\n${BODY}`;

test.each([
  ["a well-formed answer is left alone", SOUND, SOUND, false],
  ["1xx heads are dropped", INTERIM + SOUND, SOUND, false],
  ["a sloppy 1xx head is remembered", `HTTP/1.1 100 Continue\n\n${SOUND}`, SOUND, true],
  [
    "a sloppy head is rewritten",
    `\nHTTP/1.0 200\nA: b\n c\n\r\n${BODY}`,
    `HTTP/1.1 200 \r\nA: b c\r\n\r\n${BODY}`,
    true,
  ],
  ["what isn't HTTP is not held back", "220 mail.test\r\n", "220 mail.test\r\n", false],
])("%s, wherever the bytes are cut", (_, given, expected, wasSloppy) => {
  const bytes = Buffer.from(given);
  for (let size = 1; size <= bytes.length; size++) {
    const [head, passed] = [new ResponseHead(), [] as Buffer[]];
    head.expect();
    for (let start = 0; start < bytes.length; start += size)
      passed.push(head.pass(bytes.subarray(start, start + size)));
    expect([Buffer.concat(passed).toString(), head.wasSloppy]).toEqual([expected, wasSloppy]);
  }
});
