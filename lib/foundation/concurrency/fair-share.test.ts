import { expect, test } from "vitest";
import { FairShare } from "./fair-share";

function takeAll(share, tenant) {
  let taken = 0;
  for (; share.allows(tenant); taken++) share.take(tenant, 1);
  return taken;
}

test("each greedy tenant gets half of what is left, so a newcomer finds room", () => {
  const share = new FairShare(1024);
  expect(["a", "b", "c"].map((tenant) => takeAll(share, tenant))).toEqual([512, 256, 128]);
  expect([share.allows("d"), share.tenantsAtTheirShare()]).toEqual([true, ["a", "b", "c"]]);
});

test("what is given back can be taken again", () => {
  const share = new FairShare(10);
  share.take("a", -takeAll(share, "a"));
  expect([share.free, share.tenantsAtTheirShare(), takeAll(share, "b")]).toEqual([10, [], 5]);
});
