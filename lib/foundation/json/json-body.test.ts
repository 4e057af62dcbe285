import { expect, onTestFinished, test, vi } from "vitest";
import { RawJson } from "@/lib/foundation/schemas/fields";
import { BIG_BODY_BYTES, parseJsonBody } from "./json-body";

const parse = (text, raw?) => parseJsonBody("tenant", Buffer.from(text), raw);
const rawOf = (text) => new RawJson(Buffer.from(text));

test("raw members keep their bytes, the last of two wins, and the rest is parsed", async () => {
  const text = '\uFEFF{"events":[{"data":1,"type":"é","data": 5.0 },7,[0],{},{"data":null}],"data":1e1}';
  expect(await parse(text, { name: "data", depth: 3 })).toEqual({
    events: [{ type: "é", data: rawOf("5.0") }, 7, [0], {}, { data: rawOf("null") }],
    data: 10,
  });
  expect(await parse('{"example":null}', { name: "example", depth: 1, nullable: true })).toEqual({ example: null });
});

test.each([
  ['{"a":1,}', 'unexpected "}" at byte 7, near `{"a":1,}`'],
  ["{“a”:1}", 'unexpected "“" at byte 1'],
  ['{"a":"one\ntwo"}', 'unexpected "\\n" at byte 9'],
  ['{"a":[1', "it ends too early"],
])("the refusal of %j says where", (text, words) => expect(parse(text)).rejects.toThrow(words));

test("a big body is checked in a thread, which ends when it is idle", async () => {
  const started = Promise.withResolvers<any>();
  process.on("worker", started.resolve);
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  onTestFinished(() => void (vi.useRealTimers(), process.off("worker", started.resolve)));
  const data = `[${"0,".repeat(BIG_BODY_BYTES)}0]`;
  const parseBig = async () =>
    String(((await parse(`{"data":${data}}`, { name: "data", depth: 1 })) as any).data.bytes);

  // An earlier test file may have left one running.
  await parseBig();
  vi.runAllTimers();
  expect(await parseBig()).toBe(data);
  vi.runAllTimers();
  const thread = await started.promise;
  await expect.poll(() => thread.threadId, { timeout: 20_000 }).toBe(-1);
});
