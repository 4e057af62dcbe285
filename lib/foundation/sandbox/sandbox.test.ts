import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { callInSandbox } from "./sandbox";
import type { Failure, Result } from "./sandbox-protocol";

function call(source: string, input = "{}", owner: string = randomUUID()): Promise<Result> {
  return callInSandbox(owner, { source, input, keepsLogs: true });
}

const doing = (statements: string): string => `function transform(event) {\n${statements}\n}`;
const bodyOf = (result: Result): string | Failure | undefined =>
  "failure" in result ? result.failure : result.returned.members.get("body");

test("nothing carries over from one call to the next, and nothing outside can be reached", async () => {
  const source = `let count = 0;
    const drawn = Math.random();
    function transform() {
      const seen = [++count, globalThis.left, [].left, typeof process, typeof fetch, typeof require, typeof setTimeout];
      globalThis.left = Array.prototype.left = "behind";
      delete Math.random;
      Promise.resolve().then(() => console.log("later"));
      return { body: seen.join(), drawn };
    }`;
  const results = await Promise.all(["a", "a", "b", "a"].map((owner) => call(source, "{}", owner)));
  expect(results.map(bodyOf)).toEqual(Array(4).fill('"1,,,undefined,undefined,undefined,undefined"'));
  expect(results.flatMap(({ logs }) => logs)).toEqual([]);
  expect(new Set(results.map((each) => "returned" in each && each.returned.members.get("drawn"))).size).toBe(4);
});

test("integers keep their digits, and text its characters", async () => {
  const input = String.raw`{"id":12345678901234567890123,"low":[-9007199254740993],"safe":9007199254740991,"part":0.1234567890123456,"text":"\" 12345678901234567890 \u0000 \ud800 é😀","__proto__":1}`;
  expect(bodyOf(await call(doing("return { body: event };"), input))).toBe(input);
  expect(bodyOf(await call(doing("return { body: JSON.parse(JSON.stringify(event)) };"), input))).toBe(input);
  const uses = `[typeof event.safe, "#" + event.id, event.id + 1n, JSON.stringify(event.low),
    JSON.stringify(event.low, (key, value) => (typeof value === "bigint" ? String(value) : value))]`;
  expect(bodyOf(await call(doing(`return { body: ${uses} };`), input))).toBe(
    String.raw`["number","#12345678901234567890123",12345678901234567890124,"[-9007199254740993]","[\"-9007199254740993\"]"]`,
  );
});

test("a failure has its message and line, and the log is bounded", async () => {
  const cases: [statements: string, message: RegExp, line: number | null][] = [
    ["\r\nevent.a.b;", /^TypeError: cannot read property 'b' of undefined/, 3],
    ["let a = ;", /^SyntaxError/, 2],
    ["}); (function () {", /^SyntaxError/, 2],
    ['throw new Error("\\0".repeat(1e5));', /^Error: \uFFFD{493}$/, 2],
    ["throw { get stack() { throw 1; } };", /can't be shown/, null],
    ["transform(event);", /stack overflow/, 2],
    ['JSON.parse("[".repeat(1e5));', /stack overflow/, 2],
    ['eval("(".repeat(1e5));', /stack overflow/, 2],
    ['return { body: "x".repeat(1.1e6) };', /the limit is 1048584/, null],
  ];
  for (const [statements, message, line] of cases) {
    expect(bodyOf(await call(doing(statements))), statements).toEqual({
      message: expect.stringMatching(message),
      line,
    });
  }
  expect(bodyOf(await call("const other = 1;"))).toMatchObject({ message: expect.stringMatching(/^Declare a/) });

  const { logs } = await call(
    doing('for (let i = 0; i < 500; i++) console.log(i, { n: 2n }, "x".repeat(i * 30)); null.a;'),
  );
  expect([logs.length, logs[0], logs[99]?.length, logs[100]]).toEqual([
    101,
    '0 {"n":2} ',
    2001,
    "Further lines are left out.",
  ]);
});

test("a function can't pass a limit, or take the calls beside it down with it", async () => {
  const cases: [statements: string, message: RegExp][] = [
    ["for (;;) try { for (;;); } catch {}", /more than 100 ms/],
    // This one never asks the interrupt handler.
    ["Array.prototype.indexOf.call({ length: 2 ** 50 }, 1);", /more than 100 ms/],
    ["return { body: { toJSON() { for (;;); } } };", /too long to turn into JSON/],
    ["try { new ArrayBuffer(65 * 2 ** 20); } catch {} return { body: 1 };", /more than 64 MiB/],
  ];
  const sound = (): Promise<Result> => call(doing("return { body: 1 };"));
  const [before, failed, after] = await Promise.all([
    sound(),
    Promise.all(cases.map(([statements]) => call(doing(statements)))),
    sound(),
  ]);
  expect(failed.map(bodyOf)).toMatchObject(cases.map(([, message]) => ({ message: expect.stringMatching(message) })));
  expect([bodyOf(before), bodyOf(after)]).toEqual(["1", "1"]);
});

test("reading and printing a big event don't count as the function's time", async () => {
  const input = JSON.stringify(Array.from({ length: 70_000 }, (_, n) => ({ n: n + 0.5, tags: ["é", "b"] })));
  const big = `{"id":12345678901234567890,"rows":${input}}`;
  expect(bodyOf(await call(doing("return { body: event };"), big)) === big).toBe(true);
});

test("an owner whose function loops holds up another only once, and what it gives up isn't run", async () => {
  const [looper, stop] = [randomUUID(), new AbortController()];
  let ended = 0;
  const loops = Array.from({ length: 20 }, () =>
    callInSandbox(looper, { source: doing("for (;;);"), input: "{}" }, stop.signal).then(() => ++ended),
  );
  // In one thread, each of these would wait for a loop.
  for (let calls = 0; calls < 20; calls++) await call(doing("return null;"), "{}", "patient");
  stop.abort();
  const settled = await Promise.allSettled(loops);
  expect(ended).toBeLessThan(10);
  expect(settled.at(-1)?.status).toBe("rejected");
});
