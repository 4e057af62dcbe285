import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newTenant, storedId } from "@/testing/tenant";
import { bucketsOf } from "./buckets";

const app = useInstallation({ workers: 0 });

test.each([
  ["UTC", 24, "2026-03-09T12:10Z", ["03-08T00", "03-09T00", "03-10T00"]],
  ["America/Los_Angeles", 24, "2026-03-09T12:10Z", ["03-08T08", "03-09T07", "03-10T07"]],
  ["Europe/Berlin", 24, "2026-10-25T22:59Z", ["10-23T22", "10-24T22", "10-25T23"]],
  ["America/Santiago", 24, "2026-09-06T12:00Z", ["09-05T04", "09-06T04", "09-07T03"]],
  ["Asia/Kolkata", 24, "2026-03-09T12:10Z", ["03-07T19", "03-08T19", "03-09T19"]],
  ["Pacific/Kiritimati", 6, "2026-03-09T12:10Z", ["03-09T04", "03-09T10", "03-09T16"]],
  ["Europe/Berlin", 6, "2026-10-25T05:00Z", ["10-24T22", "10-25T05", "10-25T11"]],
  ["Europe/Berlin", 1, "2026-10-25T01:30Z", ["10-25T00", "10-25T01", "10-25T02"]],
])("in %s, spans of %i h before %s follow the clocks", (timeZone, hours, now, bounds) => {
  const [first, second, end] = bounds.map((hour) => new Date(`2026-${hour}:00Z`));
  expect(bucketsOf(2, hours, timeZone, new Date(now))).toEqual([
    { startsAt: first, endsAt: second },
    { startsAt: second, endsAt: end },
  ]);
});

test("attempts count for the day that it was where the caller is", async () => {
  const { id, api } = await newTenant(app);
  const day = new Date(Date.now() - 5 * 86_400_000).toISOString().slice(0, 10);
  await app.sql(
    "insert into hookwright.attempt_rollup select $1, unnest($2::timestamptz[]), 'a', '', 1, 0, 5, 5",
    storedId("tenant", id),
    [`${day}T14:00Z`, `${day}T15:00Z`],
  );
  const busy = async (query) => (await api.get(`/stats?period=30d${query}`)).series.filter((each) => each.delivered);

  expect(await busy("")).toMatchObject([{ startsAt: `${day}T00:00:00.000Z`, delivered: 2 }]);
  const midnight = `${day}T15:00:00.000Z`;
  expect(await busy("&timeZone=asia/tokyo")).toMatchObject([{ endsAt: midnight }, { startsAt: midnight }]);
  expect((await api.request("GET", "/stats?timeZone=Mars")).body.error.fields).toHaveProperty("timeZone");
});
