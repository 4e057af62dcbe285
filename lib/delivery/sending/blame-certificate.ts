import { X509Certificate } from "node:crypto";

interface Failed {
  error: string | null;
  errorDetail?: string | null;
}

/** How receivers refuse a client certificate: by an alert, by closing as Node.js does, or with a status as nginx does. */
const REFUSAL = /^(client_certificate_refused|connection_reset|http_(40[013]|495))$/;

/** Adds what is known of the client certificate to a failure that it may have caused. */
export function blameCertificate(failed: Failed, certificate: string): void {
  if (!REFUSAL.test(failed.error ?? "")) return;
  const isReset = failed.error === "connection_reset";
  const { validToDate } = new X509Certificate(certificate);
  if (validToDate < new Date()) {
    if (isReset) failed.error = "client_certificate_refused";
    failed.errorDetail = `The client certificate expired on ${validToDate.toISOString().slice(0, 10)}. Rotate its auth config.`;
  } else if (isReset) {
    failed.errorDetail += " Some receivers do that when they don't accept the client certificate.";
  }
}
