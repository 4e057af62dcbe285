import ipaddr from "ipaddr.js";

type Address = ipaddr.IPv4 | ipaddr.IPv6;

export interface AddressRules {
  /** Whether a delivery may connect to this address. False for text that is no address. */
  permits: (address: string) => boolean;
}

// ipaddr.js calls whatever it doesn't know "unicast", such as ::7f00:1. Public IPv6 lies in this block alone.
const GLOBAL_UNICAST = ipaddr.IPv6.parseCIDR("2000::/3");
const NAT64 = ipaddr.IPv6.parseCIDR("64:ff9b::/96");

/** Public addresses, and the operator's ranges. Throws on a range that it can't read. */
export function createAddressRules(allowCidrs: string[]): AddressRules {
  const allowed = allowCidrs.map((text) => parseRange(text.trim()));
  return {
    permits(text) {
      const address = parseAddress(text);
      if (!address) return false;
      return isPublic(address) || allowed.some((range) => range[0].kind() === address.kind() && address.match(range));
    },
  };
}

function isPublic(address: Address): boolean {
  if (address instanceof ipaddr.IPv4) return address.range() === "unicast";
  // On an IPv6-only network, this is how every IPv4 receiver is reached.
  if (address.match(NAT64)) return isPublic(ipaddr.fromByteArray(address.toByteArray().slice(12)));
  return address.match(GLOBAL_UNICAST) && address.range() === "unicast";
}

/** The URL parser reads every spelling as the network will; ipaddr.js alone takes `::1.2.3.4` for `::ffff:1.2.3.4`. */
function parseAddress(text: string): Address | null {
  if (!/^[\da-fx.:]+$/i.test(text)) return null;
  const host = URL.parse(text.includes(":") ? `https://[${text}]` : `https://${text}`)?.hostname.replace(/[[\]]/g, "");
  return host && ipaddr.isValid(host) ? ipaddr.process(host) : null;
}

function parseRange(text: string): [Address, number] {
  const cidr = text.includes("/") ? text : `${text}/${text.includes(":") ? 128 : 32}`;
  // Shorthand is refused, since ipaddr.js would read 10/8 as 0.0.0.10/8.
  if (ipaddr.IPv4.isValidCIDRFourPartDecimal(cidr) || ipaddr.IPv6.isValidCIDR(cidr)) return ipaddr.parseCIDR(cidr);
  throw new Error(`"${text}" is not an address range such as 10.0.0.0/8 or fd00::/8.`);
}
