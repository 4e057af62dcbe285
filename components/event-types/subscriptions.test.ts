import { expect, test } from "vitest";
import { groupOf, pick, unpick } from "./subscriptions";

test("ticking changes only the patterns that it is about", () => {
  expect(pick(["*", "hookwright.*"], "invoice.paid")).toEqual(["hookwright.*", "invoice.paid"]);
  expect(pick(["*"], "hookwright.*")).toEqual(["*", "hookwright.*"]);
  expect(pick(["Invoice.Paid", "invoices.sent", "invoice"], "invoice.*")).toEqual([
    "invoices.sent",
    "invoice",
    "invoice.*",
  ]);
  expect(pick(["a.b", "hookwright.*"], "*")).toEqual(["hookwright.*", "*"]);

  const names = ["invoice.paid", "invoice.sent", "order.made"];
  expect(unpick(["INVOICE.*", "typed.*"], "invoice.paid", names)).toEqual(["invoice.sent", "typed.*"]);
  expect(unpick(["invoice.*", "invoice.paid", "order.made"], "invoice.*", names)).toEqual(["order.made"]);
  expect(unpick(["*", "hookwright.*"], "*", names)).toEqual(["hookwright.*"]);
});

test("a group ends at the first dot, slash or colon, and takes in only types with that one", () => {
  const names = ["Orders/create.v2", "orders:paid", "orders.a/b", "orders"];
  expect(names.map(groupOf)).toEqual(["orders/*", "orders:*", "orders.*", ""]);
  expect(pick(names, "orders/*")).toEqual([...names.slice(1), "orders/*"]);
  expect(unpick(["orders:*"], "orders:sent", [...names, "orders:sent"])).toEqual(["orders:paid"]);
});
