import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { defaultGateway } from "./default-gateway";

test("the gateway is that of the default route, and of no other", () => {
  const folder = mkdtempSync(join(tmpdir(), "hookwright-routes-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  function gatewayOf(...routes: string[]) {
    const lines = ["Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT", ...routes];
    writeFileSync(join(folder, "route"), lines.join("\n").replaceAll(" ", "\t"));
    return defaultGateway(join(folder, "route"));
  }
  const halfOfAll = "tun0 00000000 0100080A 0003 0 0 0 00000080 0 0 0";
  const withNoGateway = "ppp0 00000000 00000000 0001 0 0 0 00000000 0 0 0";

  expect(gatewayOf(halfOfAll, "eth0 00000000 010012AC 0003 0 0 0 00000000 0 0 0")).toBe("172.18.0.1");
  expect(gatewayOf(halfOfAll, withNoGateway)).toBeNull();
  expect(defaultGateway(join(folder, "missing"))).toBeNull();
});
