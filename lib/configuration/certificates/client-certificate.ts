import { createPrivateKey, X509Certificate } from "node:crypto";
import { secureContextOf } from "@/lib/egress/tls-settings";
import type { FieldProblems } from "@/lib/foundation/errors";
import type { ClientCertificate } from "@/lib/wire/credentials";
import { certificatesAsPem, readCertificates } from "./pem";

const REMINDER_MS = 30 * 86_400_000;
const CLOCK_SKEW_MS = 5 * 60_000;
/** Each handshake signs with the key, and holds a worker's event loop meanwhile. */
const MAX_RSA_BITS = 8192;

const timeText = (date: Date): string => `${date.toISOString().slice(0, 16).replace("T", " ")} UTC`;

/** TLS wants the key's own certificate first, and bundles come in either order. */
export function withLeafFirst(client: ClientCertificate): ClientCertificate {
  const chain = readCertificates(client.certificate);
  if ("problem" in chain || client.privateKey === "") return client;
  const key = createPrivateKey(client.privateKey);
  const sorted = chain.value.toSorted((a, b) => Number(b.checkPrivateKey(key)) - Number(a.checkPrivateKey(key)));
  return { ...client, certificate: certificatesAsPem(sorted) };
}

/** Why a pair that has been through `withLeafFirst` can't be put to use now. */
export function clientCertificateProblems({ certificate, privateKey }: ClientCertificate): FieldProblems {
  if (certificate === "") return { certificate: "Can't be empty." };
  if (privateKey === "") return { privateKey: "Can't be empty." };
  const [leaf, key] = [new X509Certificate(certificate), createPrivateKey(privateKey)];
  if (!leaf.checkPrivateKey(key)) return { privateKey: "The private key doesn't belong to this certificate." };
  if (leaf.validToDate.getTime() < Date.now()) return { certificate: `It expired on ${timeText(leaf.validToDate)}.` };
  if (leaf.validFromDate.getTime() > Date.now() + CLOCK_SKEW_MS) {
    return { certificate: `It isn't valid until ${timeText(leaf.validFromDate)}.` };
  }
  if ((key.asymmetricKeyDetails?.modulusLength ?? 0) > MAX_RSA_BITS) {
    return { privateKey: `An RSA key may have at most ${MAX_RSA_BITS} bits.` };
  }
  try {
    secureContextOf({ cert: certificate, key: privateKey });
    return {};
  } catch (error) {
    return { certificate: `TLS can't use it: ${(error as { reason?: string }).reason ?? "its kind is unknown"}.` };
  }
}

/** It is due 30 days before it expires, or with a third of its life left if that is later. */
export function describeCertificate(certificate: string): { name: string; expiresAt: Date; renewAt: Date } {
  const { subject = "", serialNumber, validFromDate, validToDate: expiresAt } = new X509Certificate(certificate);
  const lifeMs = expiresAt.getTime() - validFromDate.getTime();
  return {
    name: (/^CN=.*/m.exec(subject)?.[0] ?? `Serial ${serialNumber}`).slice(0, 80),
    expiresAt,
    renewAt: new Date(expiresAt.getTime() - Math.min(REMINDER_MS, lifeMs / 3)),
  };
}
