import { expect, test } from "vitest";
import { packHeaders, unpackHeaders } from "./stored-headers";

test("headers come back in order, whatever characters they hold", () => {
  const everyByte = String.fromCharCode(...Array(256).keys());
  const headers = { z: everyByte, date: 'Hookwright "date":" GMT', "content-type": "text/plain; charset=utf-8", a: "" };
  expect(Object.entries(unpackHeaders(packHeaders(headers)!)!)).toEqual(Object.entries(headers));
});

test("what is stored keeps its meaning", () => {
  const stored = {
    "\x01\x02\x03\x04A\x051\x06B\x07": {
      "Content-Type": "application/json",
      "User-Agent": "Hookwright-Webhook/1.0",
      "webhook-id": "evt_A",
      "webhook-timestamp": "1",
      "webhook-signature": "v1,B",
      Accept: "*/*",
    },
    '{"X\x081","X\x09A","X\x0aa","X\x0bB","X\x0cC"}': {
      "X-Timestamp": "1",
      "X-Event-Id": "evt_A",
      "X-Event-Type": "a",
      "X-Signature": "B",
      "X-Nonce": "nonce_C",
    },
    '{\x0dFri\x0e\x0f\x105",\x110",\x12\x13 \x14\x15",\x16,\x17a",\x18b",\x191",\x1a}': {
      date: "Fri GMT",
      connection: "keep-alive",
      "keep-alive": "timeout=5",
      "content-length": "0",
      "content-type": "application/json text/plain; charset=utf-8",
      "transfer-encoding": "chunked",
      server: "a",
      "cache-control": "b",
      "strict-transport-security": "max-age=1",
      "x-content-type-options": "nosniff",
    },
  };
  expect(Object.keys(stored).map(unpackHeaders)).toEqual(Object.values(stored));
  expect(Object.values(stored).map(packHeaders)).toEqual(Object.keys(stored));
});
