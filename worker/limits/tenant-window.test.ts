import { expect, test } from "vitest";
import { TenantWindow } from "./tenant-window";

/** The size after so many periods of 50 ms in which the window held something back. */
function after(
  periods,
  { idleMs, answers = 0, timeouts = 0, isShared = false, others = 0 },
  window = new TenantWindow(),
) {
  for (let period = 0; period < periods; period++) {
    for (let count = 0; count < answers + timeouts; count++) window.ended(window.started(), count < timeouts);
    window.wasFull = true;
    window.adjust({ elapsedMs: 50, idleMs, isShared, allAnswers: answers + others });
  }
  return window.size;
}

test.each([
  ["alone on an idle worker, it grows by 125 a second", { idleMs: 50 }, 64 + 125],
  ["beside others, receivers that hang get 20 more a second", { idleMs: 50, isShared: true }, 64 + 20],
  ["beside others, each answer earns one more", { idleMs: 50, answers: 2, isShared: true }, 64 + 60],
  ["a timeout takes its place with it", { idleMs: 50, timeouts: 1, isShared: true }, 65],
  ["it grows while another tenant keeps the worker busy", { idleMs: 0, answers: 2, isShared: true, others: 300 }, 124],
  ["on a worker that it keeps busy itself it stays as it is for slow receivers", { idleMs: 10, answers: 5 }, 64],
  ["and shrinks for quick ones", { idleMs: 10, answers: 300 }, 24],
])("%s", (_name, conditions, size) => expect(after(20, conditions)).toBe(size));

test("once quick receivers turn slow it is as at first, however busy the worker", () => {
  const window = new TenantWindow();
  after(100, { idleMs: 0, answers: 300 }, window);
  expect([window.size, after(1, { idleMs: 0, answers: 1 }, window)]).toEqual([24, 64]);
});

test("a window that held nothing back doesn't grow", () => {
  const window = new TenantWindow();
  window.adjust({ elapsedMs: 50, idleMs: 50, isShared: false, allAnswers: 0 });
  expect(window.size).toBe(64);
});

test("requests that hang don't use up the room of the quick ones", () => {
  const window = new TenantWindow();
  for (let count = 0; count < 100; count++) window.started();
  expect(after(100, { idleMs: 0, answers: 300 }, window)).toBe(124);
});
