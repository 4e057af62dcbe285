import { headerName, isUntimedSignature, PROFILES, type ProfileHeader } from "@/lib/wire/profiles";
import { secretProblem } from "@/lib/wire/secret-formats";
import { TOLERANCE_SECONDS, verifyRequest } from "@/lib/wire/verify";
import { bytesOf, headersOf, type RawBody, type ReceivedHeaders } from "./received-request";
import { VerificationError } from "./verification-error";

/** The body that each signed profile sends. */
export interface Payloads {
  standard: { id: string; type: string; timestamp: string; data: unknown };
  plugin: { id: string; type: string; occurred_at: string; data: unknown };
  automation: unknown;
  callback: { id: string; type: string; api_version: string; created: number; attempt: number; data: unknown };
}

export type SignedProfile = keyof Payloads;

export interface VerifyOptions<Profile extends SignedProfile = "standard"> {
  /** As it arrived, before any parser. */
  body: RawBody;
  headers: ReceivedHeaders;
  /** Several while one replaces another. Those that are unset are left out. */
  secret: string | undefined | readonly (string | undefined)[];
  /** The webhook's. `standard` unless given. */
  profile?: Profile;
  /** The webhook's, which names its headers. `Hookwright` unless given. */
  brand?: string;
  /** How far the timestamp may be from now. Anything but a positive, finite number means 300. */
  toleranceSeconds?: number;
}

export interface Verified<Profile extends SignedProfile = "standard"> {
  /** The same on every retry, to drop repeats by: the event's id, or the delivery's for `automation`. */
  id: string;
  signedAt: Date;
  /** Only `plugin` sends one. Refuse one that was seen in the last 10 minutes. */
  nonce: Profile extends "plugin" ? string : undefined;
  payload: Payloads[Profile];
}

/** Throws a `VerificationError` for a request that can't be trusted, and a `TypeError` for a mistake in the call. */
export function verify<Profile extends SignedProfile = "standard">(options: VerifyOptions<Profile>): Verified<Profile> {
  const profile = (options.profile?.trim().toLowerCase() || "standard") as SignedProfile;
  const brand = options.brand?.trim() || "Hookwright";
  const secrets = usableSecrets(profile, options.secret);
  const [body, headers] = [bytesOf(options.body), headersOf(options.headers)];

  const headerFor = (value: ProfileHeader["value"]): ProfileHeader | undefined =>
    PROFILES[profile].headers.find((header) => header.value === value && !isUntimedSignature(header));
  function read(header: ProfileHeader | undefined): string | undefined {
    if (!header) return undefined;
    const name = headerName(header, brand);
    const value = headers[name.toLowerCase()];
    if (value) return value;
    throw new VerificationError("missing_header", `The header ${name} is missing. Check the profile and the brand.`);
  }
  const signature = read(headerFor("signature")) as string;
  const timestamp = read(headerFor("timestamp")) ?? /(?:^|,)t=([^,]*)/.exec(signature)?.[1];
  const id = read(headerFor("eventId") ?? headerFor("deliveryId")) as string;

  const signedAt = recentTime(timestamp, options.toleranceSeconds);
  // The age was judged above, by the caller's tolerance.
  if (verifyRequest({ profile, brand, headers, body, secrets, now: signedAt }) !== "valid") {
    throw new VerificationError("bad_signature", "The signature doesn't match: another secret, or a changed body.");
  }
  const nonce = read(headerFor("nonce"));
  const payload = parse(body);
  if (PROFILES[profile].envelope && (payload as { id?: unknown } | null)?.id !== id) {
    throw new VerificationError("event_id_mismatch", "The event id header isn't the id in the signed body.");
  }
  return { id, signedAt, nonce, payload } as Verified<Profile>;
}

function usableSecrets(profile: SignedProfile, given: VerifyOptions["secret"]): string[] {
  if (!PROFILES[profile]?.secret) {
    throw new TypeError(`verify knows the profiles standard, plugin, automation and callback, not ${profile}.`);
  }
  // Anybody can sign with an empty key, so a variable that is unset must never become one.
  const secrets = [given].flat().flatMap((secret) => secret?.trim() || []);
  if (secrets.length === 0) throw new TypeError("verify needs `secret`: the webhook's signing secret.");
  const problem = secrets.map((secret) => secretProblem(profile, secret)).find(Boolean);
  if (problem) throw new TypeError(`That is no secret of the ${profile} profile. ${problem}`);
  return secrets;
}

function recentTime(timestamp = "", given = 0): Date {
  if (!/^\d+$/.test(timestamp)) throw new VerificationError("bad_timestamp", "The timestamp isn't in Unix seconds.");
  const tolerance = given > 0 && given < Infinity ? given : TOLERANCE_SECONDS;
  if (Math.abs(Math.floor(Date.now() / 1000) - Number(timestamp)) > tolerance) {
    const message = `The timestamp is more than ${tolerance} s from now: an old request sent again, or a wrong clock.`;
    throw new VerificationError("stale_timestamp", message);
  }
  return new Date(Number(timestamp) * 1000);
}

function parse(body: Buffer): unknown {
  try {
    return JSON.parse(body.toString());
  } catch {
    throw new VerificationError("invalid_json", "The body is signed, but isn't JSON.");
  }
}
