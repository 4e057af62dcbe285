import { z } from "zod";
import { requiredText } from "@/lib/foundation/schemas/fields";
import { certificatesAsPem, readCertificates, readPrivateKey, type Read } from "./pem";

const MAX_PEM_LENGTH = 32_768;

/** Pasted text in, tidy PEM out. */
function pem<Value>(read: (pasted: string) => Read<Value>, write: (value: Value) => string): z.ZodType<string, string> {
  return requiredText(MAX_PEM_LENGTH).transform((pasted, context) => {
    const result = read(pasted);
    if ("value" in result) return write(result.value);
    context.addIssue({ code: "custom", message: result.problem });
    return z.NEVER;
  });
}

export const certificateInput = pem(readCertificates, certificatesAsPem).meta({
  description: "In PEM, with any intermediate certificates.",
});

export const privateKeyInput = pem(readPrivateKey, (key) =>
  key.export({ type: "pkcs8", format: "pem" }).toString(),
).meta({
  description: "In PEM, with no passphrase.",
});

export const caCertificateInput = pem(readCertificates, certificatesAsPem).meta({
  description:
    "One or more, in PEM. They are trusted for this webhook's URL alone, in place of the public authorities.",
});
