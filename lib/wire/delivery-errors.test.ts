import { expect, test } from "vitest";
import { DELIVERY_ERRORS, explainError } from "./delivery-errors";

test("every code has a cause of its own", () => {
  expect(new Set(DELIVERY_ERRORS.map((code) => explainError(code).cause)).size).toBe(20);
});

test.each([
  ["http_401", /signature or credentials \(HTTP 401\)/],
  ["http_418", /refused the request \(HTTP 418\)/],
  ["http_599", /failed while handling the request \(HTTP 599\)/],
  ["audio_not_uploaded", /refresh URL.*audio_not_uploaded/],
  ["constructor", /refresh URL/],
])("%s is explained", (code, cause) => {
  expect(explainError(code).cause).toMatch(cause);
});
