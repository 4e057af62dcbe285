import { z } from "zod";
import { requiredText } from "@/lib/foundation/schemas/fields";

export const codeInput = z.strictObject({ code: requiredText(100) });

export const enrolmentSchema = z
  .object({
    key: z.string().meta({ description: "The secret in base 32, to type into an authenticator app." }),
    uri: z.string().meta({ description: "The same as an `otpauth:` URI, for a QR code." }),
  })
  .meta({ id: "Enrolment" });

export const recoveryCodesSchema = z
  .object({ recoveryCodes: z.array(z.string()).meta({ description: "Each works once. Shown only in this reply." }) })
  .meta({ id: "RecoveryCodes" });

export type Enrolment = z.output<typeof enrolmentSchema>;
export type RecoveryCodes = z.output<typeof recoveryCodesSchema>;
