import { createHmac } from "node:crypto";
import type { ProfileName, SignatureFormat } from "./profiles";
import { macKey } from "./secret-formats";

export interface SignedContent {
  eventId: string;
  timestamp: string;
  body: Buffer;
}

const TEXT_BEFORE_BODY: Record<SignatureFormat["covers"], (content: SignedContent) => string> = {
  "id.timestamp.body": ({ eventId, timestamp }) => `${eventId}.${timestamp}.`,
  "timestamp.body": ({ timestamp }) => `${timestamp}.`,
  body: () => "",
};

/** One secret's signature, with its prefix. */
export function sign(profile: ProfileName, format: SignatureFormat, secret: string, content: SignedContent): string {
  const mac = createHmac("sha256", macKey(profile, secret));
  return (
    format.prefix + mac.update(TEXT_BEFORE_BODY[format.covers](content)).update(content.body).digest(format.encoding)
  );
}

/** A signature header's whole value. `secrets` are newest first. */
export function signatureHeader(
  profile: ProfileName,
  format: SignatureFormat,
  secrets: string[],
  content: SignedContent,
): string {
  if (secrets.length === 0) throw new Error(`A ${profile} request needs a signing secret.`);
  const signing = format.separator ? secrets : secrets.slice(0, 1);
  const items = signing.map((secret) => sign(profile, format, secret, content));
  if (format.timestampPrefix) items.unshift(format.timestampPrefix + content.timestamp);
  return items.join(format.separator);
}
