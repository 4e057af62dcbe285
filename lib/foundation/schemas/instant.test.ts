import { expect, test } from "vitest";
import { instant } from "./instant";

test.each([
  "2026-03-04T05:06:00Z",
  " 2026-03-04t05:06z\n",
  "2026-03-04 05:06:00.000000 UTC",
  "2026/03/04 07:06:00+02",
  "2026-03-04T00:06:00,0-0500",
  "2026-03-04T12:06:00 07:00",
  "Wed, 4 Mar 2026 05:06:00 GMT",
])("%j is read", (text) => {
  expect(instant.parse(text).toISOString()).toBe("2026-03-04T05:06:00.000Z");
});

test.each([
  ["2026-03-04T05:06:00", "no time zone"],
  ["03/04/2026", "year first"],
  ["2026-02-30", "No such date"],
  ["2026-03-04T25:00Z", "No such date"],
  ["1969-12-31", "1970"],
])("%j is refused, with the cause", (text, cause) => {
  expect(instant.safeParse(text).error.issues[0].message).toContain(cause);
});
