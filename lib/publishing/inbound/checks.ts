import { hash, timingSafeEqual } from "node:crypto";
import { unixSeconds } from "@/lib/wire/envelope";
import { TOLERANCE_SECONDS } from "@/lib/wire/verify";
import { Refusal } from "./adapter";

/** In constant time. Comparing digests keeps the length of a password hidden too. */
export function isSame(offered: string | Buffer, expected: string | Buffer): boolean {
  return timingSafeEqual(hash("sha256", offered, "buffer"), hash("sha256", expected, "buffer"));
}

export function requireSignature(header: string): string {
  if (header === "") throw new Refusal("missing_signature");
  return header;
}

export function requireFresh(timestamp: string): void {
  if (!/^\d+$/.test(timestamp)) throw new Refusal("bad_timestamp");
  if (Math.abs(unixSeconds(new Date()) - Number(timestamp)) > TOLERANCE_SECONDS) throw new Refusal("stale_timestamp");
}
