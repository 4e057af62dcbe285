import { timingSafeEqual } from "node:crypto";
import { unixSeconds } from "./envelope";
import { headerName, isUntimedSignature, PROFILES, type ProfileHeader, type ProfileName } from "./profiles";
import { sign } from "./signatures";

export const TOLERANCE_SECONDS = 300;

export interface ReceivedRequest {
  profile: ProfileName;
  brand: string;
  /** With lower-case names. */
  headers: Record<string, string | undefined>;
  body: Buffer;
  secrets: string[];
  now: Date;
}

export type Verification = "valid" | "stale" | "invalid" | "unsigned";

/** Checks the timestamp first, then the signature that covers it. "unsigned" means that the profile has none. */
export function verifyRequest({ profile, brand, headers, body, secrets, now }: ReceivedRequest): Verification {
  const expectedHeaders = PROFILES[profile].headers;
  const read = (header: ProfileHeader | undefined) =>
    (header && headers[headerName(header, brand).toLowerCase()]) ?? "";
  const find = (value: ProfileHeader["value"]) =>
    expectedHeaders.find((header) => header.value === value && !isUntimedSignature(header));

  const header = find("signature");
  if (header?.value !== "signature") return "unsigned";
  const { separator, timestampPrefix } = header.signature;
  const items = separator ? read(header).split(separator) : [read(header)];

  const timestamp = timestampPrefix
    ? items.find((item) => item.startsWith(timestampPrefix))?.slice(timestampPrefix.length)
    : read(find("timestamp"));
  if (!timestamp || !/^\d+$/.test(timestamp)) return "invalid";
  if (Math.abs(unixSeconds(now) - Number(timestamp)) > TOLERANCE_SECONDS) return "stale";

  const content = { eventId: read(find("eventId")), timestamp, body };
  const offered = items.map((item) => Buffer.from(item));
  const matches = secrets.some((secret) => {
    const expected = Buffer.from(sign(profile, header.signature, secret, content));
    return offered.some((item) => item.length === expected.length && timingSafeEqual(item, expected));
  });
  return matches ? "valid" : "invalid";
}
