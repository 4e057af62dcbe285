import { afterAll, beforeAll, expect, test } from "vitest";
import { startRig } from "../rig";
import { runChaos } from "./chaos";
import { compare } from "./compare";
import { ACCIDENTS, CHANGES } from "./faults";

const SOUND = { lost: 0, unknown: 0, stuck: 0, outOfOrder: 0, unexplainedRepeats: 0, underOldKey: 0 };
let rig;
beforeAll(async () => void (rig = await startRig()));
afterAll(() => rig[Symbol.asyncDispose]());

test("through a change of key and a rolling upgrade, every event arrives once", { timeout: 240_000 }, async () => {
  expect(await runChaos(rig, { seed: 1, events: 2000, seconds: 25, faults: [...CHANGES] })).toMatchObject({
    ...SOUND,
    acknowledged: 2000,
    repeats: 0,
    sealedResponses: expect.toSatisfy((count) => count > 0),
  });
});

test(
  "with processes killed and frozen, PostgreSQL restarted and its connections silenced, nothing is lost, stuck or out of order",
  { timeout: 400_000 },
  async () => {
    const report = await runChaos(rig, { seed: 1, events: 6000, seconds: 40, faults: [...ACCIDENTS] });
    expect(report).toMatchObject({ ...SOUND, acknowledged: 6000 });
  },
);

test("the comparison notices each kind of wrong", () => {
  const arrival = (n, at, eventId = `e${n}`) => ({ eventId, n, at, accepted: true });
  const arrivals = [
    arrival(0, 0),
    arrival(2, 100),
    arrival(0, 9000),
    arrival(0, 60_000),
    arrival(3, 60_001, "stranger"),
  ];
  expect(
    compare(
      [{ ordered: true, acknowledged: ["e0", "e1", "e2"], arrivals }],
      [
        { kind: "kill a worker", at: 500 },
        { kind: "silence every connection", at: 20_000 },
      ],
    ),
  ).toEqual({
    acknowledged: 3,
    lost: 1,
    unknown: 1,
    outOfOrder: 2,
    repeats: 2,
    unexplainedRepeats: 1,
    longestTakeoverSeconds: 8.5,
    longestFailoverSeconds: 40,
  });
});
