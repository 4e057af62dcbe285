import fc from "fast-check";
import { expect, test } from "vitest";
import { fromUlid, newId, timeOfId, toUlid } from "./ulid";

test("spells a ULID as its specification does", () => {
  const id = fromUlid("01ARYZ6S41TSV4RRFFQ69G5FAV");
  expect(timeOfId(id).getTime()).toBe(1469918176385);
  expect(toUlid("ffffffff-ffff-ffff-ffff-ffffffffffff")).toBe("7ZZZZZZZZZZZZZZZZZZZZZZZZZ");
  expect(fromUlid("8ZZZZZZZZZZZZZZZZZZZZZZZZZ")).toBeNull();
});

test("any id survives the trip through its ULID", () => {
  fc.assert(
    fc.property(fc.uuid(), (id) => fromUlid(toUlid(id).toLowerCase()) === id),
    { seed: 1 },
  );
});

test("new ids rise, however many are made at once", () => {
  const ids = Array.from({ length: 100_000 }, newId);
  expect(ids.every((id, index) => index === 0 || id > ids[index - 1])).toBe(true);
});
