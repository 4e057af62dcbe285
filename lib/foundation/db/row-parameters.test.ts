import fc from "fast-check";
import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { rowParameters } from "./row-parameters";

const app = useInstallation({ workers: 0 });

const ROWS = rowParameters({
  id: "uuid",
  text: "text",
  json: "json",
  flag: "bool",
  whole: "int4",
  real: "float8",
  time: "timestamptz",
});
const roundTrip = (rows) =>
  app.sql(
    `select id, text, json::text, flag, whole, real, time, n from (${ROWS.select}) as given`,
    ...ROWS.values(rows),
  );

test("any rows come back from PostgreSQL as they were, in order", async () => {
  const columns = {
    id: fc.uuid(),
    text: fc.string({ unit: "binary" }).map((text) => text.replaceAll("\0", "NULL")),
    json: fc.json({ stringUnit: "binary" }),
    flag: fc.boolean(),
    whole: fc.integer(),
    real: fc.double(),
    time: fc.date({ min: new Date("1000-01-01"), max: new Date("9999-12-31"), noInvalidDate: true }),
  };
  const row = fc.record(Object.fromEntries(Object.entries(columns).map(([name, value]) => [name, fc.option(value)])));
  const property = fc.asyncProperty(fc.array(row), async (rows) => {
    expect(await roundTrip(rows)).toEqual(rows.map((given, index) => ({ ...given, n: index + 1 })));
  });
  await fc.assert(property, { seed: 1 });
});

test("a member that is left out is null", async () => {
  expect(await roundTrip([{ whole: 0 }])).toMatchObject([{ whole: 0, id: null, text: null, time: null }]);
});

test.each(["", "wh_01ARYZ6S41TSV4RRFFQ69G5FAV", "0190c7f2-0000-0000-0000-00000000000g"])(
  "%j is refused as a uuid, not padded with whatever was in memory",
  (id) => expect(() => ROWS.values([{ id }])).toThrow("Not a uuid."),
);
