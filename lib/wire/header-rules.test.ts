import { expect, test } from "vitest";
import { headerNameProblem, headerValueProblem } from "./header-rules";

test.each(["host", "Content-Length", "TRANSFER-ENCODING", "User-Agent", "", "X Key", "X-Key:", "Łódź", "X-Key\n"])(
  "the name %j is refused",
  (name) => expect(headerNameProblem(name)).toEqual(expect.any(String)),
);

test.each(["Łódź", "café", "a\r\nX-Other: b", "a\n", "a\0b", "a\x7fb"])("the value %j is refused", (value) => {
  expect(headerValueProblem(value)).toEqual(expect.any(String));
});

test("ordinary headers pass", () => {
  expect(["Authorization", "x_api.key-2"].map(headerNameProblem)).toEqual([null, null]);
  expect(headerValueProblem('Bearer a/b+c="d" ~')).toBeNull();
});
