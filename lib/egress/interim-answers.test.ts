import { expect, test } from "vitest";
import { InterimAnswers } from "./interim-answers";

const HINTS = "HTTP/1.1 103 Early Hints\r\nLink: </100>\r\n\r\n";
const FINAL = "HTTP/1.1 200 OK\r\n\r\nHTTP/1.1 100 Continue\r\n\r\n";

test("each 100 before the answer becomes a 102, wherever the bytes are cut, and nothing else changes", () => {
  const withStatus = (status) =>
    `HTTP/1.1 ${status} Continue\r\n\r\n${HINTS}HTTP/1.0 ${status}\r\nA: b\r\n\r\n${FINAL}`;
  for (let size = 1; size <= withStatus(100).length; size++) {
    const [bytes, interim] = [Buffer.from(withStatus(100)), new InterimAnswers()];
    for (let start = 0; start < bytes.length; start += size) interim.pass(bytes.subarray(start, start + size));
    expect([bytes.toString(), interim.switchedProtocol]).toEqual([withStatus(102), false]);
  }
});
