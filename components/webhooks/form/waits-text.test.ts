import fc from "fast-check";
import { expect, test } from "vitest";
import { parseWaits, printWaits } from "./waits-text";

test.each([
  ["", []],
  [" 30 ,5 MIN, 1.5h,2 days,\n", [30, 300, 5400, 172_800]],
  ["5 10", null],
  ["1 h 30 min", null],
  ["500 ms", null],
  ["-1", null],
  ["5,10,30", [5, 10, 30]],
  ["5, 10, 30 s", [5, 10, 30]],
  ["30s,5m", [30, 300]],
  ["1,5 h", null],
  ["30 s, 2,5min", null],
  ["60, 3,600", null],
  ["3.600 s", null],
  ["1, 5, 10 min", null],
  ["1.5", null],
])("reads %j as %j", (text, waits) => {
  expect(parseWaits(text)).toEqual(waits);
});

test("reads back what it printed", () => {
  const schedules = fc.array(fc.integer({ min: 1, max: 604_800 }), { maxLength: 20 });
  fc.assert(
    fc.property(schedules, (waits) => void expect(parseWaits(printWaits(waits))).toEqual(waits)),
    { seed: 1 },
  );
});
