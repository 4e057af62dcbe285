import { z } from "zod";
import { PORTAL_GRANTS } from "@/lib/accounts/access/permissions";
import { choice, email, listOf, requiredText, timestamp, withoutRepeats } from "@/lib/foundation/schemas/fields";
import { PORTAL_HOME } from "./portal-routes";

const THEMES = ["light", "dark", "system"] as const;

const returnUrl = requiredText(2000).transform((typed, context) => {
  const url = /^https?:\/\//i.test(typed) ? URL.parse(typed) : null;
  if (url && !url.username && !url.password) return url.href;
  const message = url
    ? "Leave out the user name and password."
    : "Expected a URL that starts with http:// or https://.";
  context.issues.push({ code: "custom", input: typed, message });
  return z.NEVER;
});

export const portalLinkInput = z.strictObject({
  email: email.meta({ description: "Whom the audit log names. For the operator, it is always their own." }),
  role: choice(["ADMIN", "VIEWER"]),
  allow: listOf(choice(PORTAL_GRANTS), 0, 10)
    .transform(withoutRepeats)
    .optional()
    .meta({ description: "What else an `ADMIN` may do. Nothing, unless given." }),
  returnUrl: returnUrl
    .nullish()
    .meta({ description: "Where the portal's link back leads, and where it goes at expiry unless it is framed." }),
  theme: choice(THEMES).nullish().meta({ description: "`system` unless given." }),
  path: requiredText(2000)
    .nullish()
    .meta({ description: `The portal's page to open, with a query if wanted. \`${PORTAL_HOME}\` unless given.` }),
});

export const portalLinkSchema = z.object({ url: z.string(), expiresAt: timestamp });

export const openedLinkSchema = z.object({
  session: z
    .object({
      token: z.string().meta({ description: "For the header `Hookwright-Portal-Session`." }),
      expiresInSeconds: z.int(),
    })
    .nullable()
    .meta({ description: "Null if the link was used, has expired or was revoked." }),
  returnUrl: z.string().nullable(),
  theme: z.enum(THEMES),
  path: z.string(),
});

export type PortalLinkInput = z.output<typeof portalLinkInput>;
export type PortalLinkView = z.output<typeof portalLinkSchema>;
export type OpenedLink = z.output<typeof openedLinkSchema>;
