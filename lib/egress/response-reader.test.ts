import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { buffer } from "node:stream/consumers";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { ResponseReader } from "./response-reader";

const OK = "HTTP/1.1 200 OK\r\n";
const CHUNKED = `${OK}Transfer-Encoding: gzip, Chunked\r\n\r\n`;
const SOUND = `${OK}A:\r\nContent-Length: 2\r\nB: \xc3\xa0 \r\nConstructor: c\r\n\r\nok`;
const WHOLE = { statusCode: 200, body: "ok", isOver: true, isReusable: true };
const DOUBTFUL = { ...WHOLE, isReusable: false };

function readInPieces(text, size) {
  const reader = new ResponseReader();
  for (let start = 0; start < text.length; start += size) reader.read(text.slice(start, start + size));
  const { statusCode, headers, body, isOver, isReusable } = reader;
  return { statusCode, headers, body, isOver, isReusable };
}

test.each([
  ["a length", SOUND, { ...WHOLE, headers: { a: "", b: "\xc3\xa0", constructor: "c" } }],
  [
    "interim answers",
    `HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Hints\r\nA: x\r\n\r\n${SOUND}`,
    { ...WHOLE, headers: { a: "" } },
  ],
  ["a sloppy interim answer", `HTTP/1.1 100 Continue\n\n${SOUND}`, DOUBTFUL],
  ["chunks with an extension and a trailer", `${CHUNKED}1;a=b\r\no\r\n01\r\nk\r\n0\r\nA: b\r\n\r\n`, WHOLE],
  ["a chunk that is longer than it said", `${CHUNKED}2\r\nokay\r\n`, DOUBTFUL],
  ["chunks without their end", `${CHUNKED}2\r\nok\r\n0\r\n`, { isOver: false }],
  [
    "a body that ends with the connection",
    "\nHTTP/1.0 200\nA: b\n c\n\r\nok",
    { ...DOUBTFUL, isOver: false, headers: { a: "b c" } },
  ],
  ["a second answer", SOUND + SOUND, DOUBTFUL],
  ["Connection: close", SOUND.replace("A:", "Connection: TE, Close"), DOUBTFUL],
  ["HTTP/1.0", SOUND.replace("1.1", "1.0"), DOUBTFUL],
  ["HTTP/1.0 with keep-alive", SOUND.replace("1.1", "1.0").replace("A:", "Connection: Keep-Alive"), WHOLE],
  ["a length that is no number", `${OK}Content-Length: -2\r\n\r\nok`, { ...DOUBTFUL, body: "" }],
  ["a 204", "HTTP/1.1 204 No Content\r\n\r\n", { ...WHOLE, statusCode: 204, body: "" }],
  [
    "a 204 with a length",
    "HTTP/1.1 204\r\nContent-Length: 2\r\n\r\n",
    { statusCode: 204, isOver: true, isReusable: false },
  ],
  ["what isn't HTTP, before its line has ended", "220 mail.test", { statusCode: null, isOver: true }],
])("%s, wherever the bytes are cut", (_, text, expected) => {
  for (let size = 1; size <= text.length; size++) expect(readInPieces(text, size)).toMatchObject(expected);
});

test("endless lines end the reading, in the head and among the chunks", () => {
  expect(readInPieces(OK + "A: b\r\n".repeat(12_000), 1000)).toMatchObject({ statusCode: null, isOver: true });
  expect(readInPieces(`${CHUNKED}0\r\n${"A: b\r\n".repeat(12_000)}`, 1000)).toMatchObject({ ...DOUBTFUL, body: "" });
});

test("it reads whatever Node's own server writes", async () => {
  let answer;
  const server = createServer((_, response) => {
    const { status, value, pieces } = answer;
    response.statusCode = status;
    response.setHeader("X-Value", value);
    for (const piece of pieces.slice(1)) response.write(piece);
    response.end(pieces[0]);
  });
  onTestFinished(() => void server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const answers = fc.record({
    status: fc.constantFrom(200, 302, 404, 503),
    value: fc.string().map((text) => text.trim()),
    pieces: fc.array(fc.uint8Array({ maxLength: 300, size: "max" }), { minLength: 1, maxLength: 4 }),
  });

  const property = fc.asyncProperty(answers, fc.integer({ min: 1, max: 400 }), async (given, size) => {
    answer = given;
    const socket = connect(server.address().port, "127.0.0.1").end("POST / HTTP/1.1\r\nHost: a\r\n\r\n");
    const body = Buffer.concat([...given.pieces.slice(1), given.pieces[0]]).toString("latin1");
    expect(readInPieces((await buffer(socket)).toString("latin1"), size)).toMatchObject({
      ...WHOLE,
      statusCode: given.status,
      headers: { "x-value": given.value },
      body,
    });
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
