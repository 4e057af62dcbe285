import { expect, onTestFinished, test, vi } from "vitest";
import { DATABASE_TIMEOUT_MS } from "@/lib/foundation/db/unavailable";
import { TenantSemaphore } from "./tenant-semaphore";

/** A job's tenant is the first letter of its name. */
function jobsOf(atOnce) {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const turns = new TenantSemaphore(atOnce);
  const running = new Map();
  return {
    add: (names) =>
      names.map((name) =>
        turns
          .run(name[0], () => new Promise((end, fail) => running.set(name, { end, fail })))
          .catch(({ code }) => code),
      ),
    async finish(name, how = "end") {
      running.get(name)[how]({ code: "failed" });
      await vi.advanceTimersByTimeAsync(0);
    },
    begun: () => [...running.keys()],
  };
}

test("a tenant that floods leaves room for a newcomer", () => {
  const { add, begun } = jobsOf(4);
  add(["a1", "a2", "a3", "a4", "b1"]);
  expect(begun()).toEqual(["a1", "a2", "b1"]);
});

test("waiting tenants are served in rotation, also after a job that fails", async () => {
  const { add, finish, begun } = jobsOf(1);
  add(["x1", "a1", "a2", "a3", "b1", "b2"]);
  await finish("x1", "fail");
  for (let count = 0; count < 4; count++) await finish(begun().at(-1));
  expect(begun()).toEqual(["x1", "a1", "b1", "a2", "b2", "a3"]);
});

test("a job whose turn doesn't come is refused and never run", async () => {
  const { add, finish, begun } = jobsOf(1);
  const [, refused] = add(["a1", "a2"]);
  await vi.advanceTimersByTimeAsync(DATABASE_TIMEOUT_MS);
  expect(await refused).toBe("overloaded");
  add(["a3"]);
  await finish("a1");
  expect(begun()).toEqual(["a1", "a3"]);
});
