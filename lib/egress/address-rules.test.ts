import { BlockList } from "node:net";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createAddressRules } from "./address-rules";

const { permits } = createAddressRules([]);

const NON_PUBLIC_IPV4 = `0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24
  192.0.2.0/24 192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/4 240.0.0.0/4`
  .split(/\s+/)
  .map((range) => ({ first: range.split("/")[0]!, bits: Number(range.split("/")[1]) }));

const toNumber = (dotted: string) => Buffer.from(dotted.split(".").map(Number)).readUInt32BE();
const toDotted = (value: number) => [24, 16, 8, 0].map((shift) => (value >>> shift) & 255).join(".");

function spellings(value: number) {
  const dotted = toDotted(value);
  const groups = `${(value >>> 16).toString(16)}:${(value & 0xffff).toString(16)}`;
  const octal = dotted.replace(/\d+/g, (part) => `0${Number(part).toString(8)}`);
  return [
    dotted,
    octal,
    `${value}`,
    `0x${value.toString(16)}`,
    `::ffff:${dotted}`,
    `::FFFF:${groups}`,
    `64:ff9b::${groups}`,
  ];
}

test("every non-public IPv4 address is refused in every spelling, and its neighbours are not", () => {
  const oracle = new BlockList();
  for (const { first, bits } of NON_PUBLIC_IPV4) oracle.addSubnet(first, bits);
  const nearRanges = fc.constantFrom(...NON_PUBLIC_IPV4).chain(({ first, bits }) => {
    const size = 2 ** (32 - bits);
    const offsets = fc.oneof(fc.constantFrom(-1, 0, size - 1, size), fc.nat(size - 1));
    return offsets.map((offset) => (toNumber(first) + offset) >>> 0);
  });
  const property = fc.property(nearRanges, (value) => {
    const isPublic = !oracle.check(toDotted(value));
    expect(spellings(value).filter((address) => permits(address) !== isPublic)).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("IPv6 is public only within the global block, and outside its special ranges", () => {
  const refused = `:: ::1 0:0:0:0:0:0:0:1 ::7f00:1 ::127.0.0.1 ::11.0.0.1 ::ffff:0:7f00:1 64:ff9b:1::1 100::1 2001::1
    2001:2::1 2001:db8::1 2002:7f00:1:: 3fff::1 5f00::1 fc00::1 fd12::1 fe80::1 fe80::1%eth0 fec0::1 ff02::1`;
  expect(refused.split(/\s+/).filter(permits)).toEqual([]);
  expect(["2400::1", "2A00:0:0::1"].map(permits)).toEqual([true, true]);
});

test("text that is no address is refused", () => {
  expect(["", "example.com", "face.cafe", "11.0.0.1/8", "11.0.0.256"].filter(permits)).toEqual([]);
});

test("the operator's ranges are allowed, and no more", () => {
  const rules = createAddressRules(["10.1.0.0/16", " fd00::/8 ", "127.0.0.1"]);
  const allowed = ["10.1.255.255", "::ffff:10.1.0.1", "fd12::1", "127.0.0.1"];
  expect([...allowed, "10.2.0.0", "fc00::1", "127.0.0.2", "::1"].filter(rules.permits)).toEqual(allowed);
});

test.each(["10/8", "10.0.0.0/33", "intranet"])("the range %s is named as unreadable", (range) => {
  expect(() => createAddressRules([range])).toThrow(`"${range}" is not an address range`);
});
