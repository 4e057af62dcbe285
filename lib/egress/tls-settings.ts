import { hash } from "node:crypto";
import { createSecureContext, type SecureContext } from "node:tls";

/** Who we are to a receiver, and whom we trust, where that isn't the default. All in PEM. */
export interface TlsSettings {
  /** Requests share connections and TLS sessions only if this is the same. */
  id: string;
  cert?: string;
  key?: string;
  /** Trusted in place of the usual authorities. */
  ca?: string;
}

export function tlsSettings(
  client: { certificate: string; privateKey: string } | undefined,
  ca: string | null,
): TlsSettings | undefined {
  if (!client && !ca) return undefined;
  const parts = { cert: client?.certificate, key: client?.privateKey, ca: ca ?? undefined };
  return { id: hash("sha256", JSON.stringify(parts), "base64"), ...parts };
}

export function secureContextOf({ cert, key, ca }: Omit<TlsSettings, "id">): SecureContext {
  // What people are handed as "the CA" is often an intermediate, or the receiver's own certificate.
  return createSecureContext({ cert, key, ca, allowPartialTrustChain: ca !== undefined });
}
