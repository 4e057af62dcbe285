import { randomBytes } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { createEmptyDatabase, queryOnce } from "@/testing/database";
import { chooseProcessCounts, privateConnections, type Resources } from "./process-counts";
import { readConnectionLimits } from "./supervisor/connection-limits";

const limit = (allowed: number, used = 0) => ({ name: `limit ${allowed}`, allowed, used });
const LARGE: Resources = { cores: 64, memoryMb: 65_536, limits: [limit(5000)], isDatabasePrivate: false };

test.each([
  ["one core", {}, { cores: 1 }, [1, 1]],
  ["two cores", {}, { cores: 2 }, [1, 1]],
  ["four cores", {}, { cores: 4 }, [2, 2]],
  ["four cores that PostgreSQL shares", {}, { cores: 4, isDatabasePrivate: true }, [1, 2]],
  ["plenty of everything", {}, {}, [4, 4]],
  ["a small container on a large machine", {}, { memoryMb: 512 }, [1, 1]],
  ["3.5 GB", {}, { memoryMb: 3500 }, [1, 2]],
  ["PostgreSQL's default limit", {}, { limits: [limit(97)] }, [1, 1]],
  ["half of the free connections", {}, { limits: [limit(5000), limit(500, 340)] }, [2, 2]],
  ["the private PostgreSQL's connections", {}, { limits: [limit(197, 1)], isDatabasePrivate: true }, [4, 4]],
  ["too few connections even for one of each", { web: 1 }, { limits: [limit(20)] }, [1, 1]],
  ["a number for one role", { web: 3 }, { cores: 5 }, [3, 2]],
  ["numbers beyond the cores", { web: 2, worker: 3 }, { cores: 2, limits: [limit(97, 50)] }, [2, 3]],
  ["a transaction pooler, whose limits can't be seen", {}, { isPooled: true }, [1, 1]],
  [
    "numbers behind one, which count the direct connections",
    { web: 8, worker: 8 },
    { limits: [limit(97)], isPooled: true },
    [8, 8],
  ],
])("the processes for %s", (_case, asked, resources, [web, worker]) => {
  expect(chooseProcessCounts(asked, { ...LARGE, ...resources })).toEqual({ web, worker });
});

test("numbers that can't fit are refused with the cause, and the private PostgreSQL fits any", () => {
  expect(() => chooseProcessCounts({ web: 9 }, { ...LARGE, limits: [limit(97), limit(60)] })).toThrow(
    /^9 web and 1 worker processes open up to \d+ connections, and limit 60 allows 60. Lower HOOKWRIGHT_WEB_PROCESSES.$/,
  );
  expect(() => chooseProcessCounts({ worker: 4 }, { ...LARGE, memoryMb: 512 })).toThrow(/1000 MB of memory.*512/);
  const most = { web: 64, worker: 64 };
  expect(chooseProcessCounts(most, { ...LARGE, limits: [limit(privateConnections(most) - 3)] })).toEqual(most);
});

test("the limits of the server, the role and the database are read, as they apply to the user", async () => {
  const database = await createEmptyDatabase();
  const url = new URL(database.url);
  const [name, role] = [url.pathname.slice(1), `limited_${randomBytes(4).toString("hex")}`];
  await queryOnce(
    database.url,
    `create role ${role} login password '${url.password}' connection limit 40; alter database ${name} connection limit 70`,
  );
  onTestFinished(() => queryOnce(database.url, `drop role ${role}`).then(database.drop));
  const read = (username: string) =>
    readConnectionLimits(
      { databaseUrl: Object.assign(new URL(url), { username }).href },
      new AbortController().signal,
    ).then((found) => found?.limits);

  const server = { name: expect.stringContaining("max_connections"), allowed: 197, used: expect.toSatisfy(Boolean) };
  expect(await read(role)).toEqual([
    server,
    { name: `the connection limit of the role ${role}`, allowed: 40, used: 0 },
    { name: `the connection limit of the database ${name}`, allowed: 70, used: expect.any(Number) },
  ]);
  expect(await read(url.username)).toEqual([server]);
});
