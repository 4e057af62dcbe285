import { z } from "zod";
import { revision, rule, seenRevision, text } from "@/lib/foundation/schemas/fields";
import { logoProblem, MAX_LOGO_BYTES, parseColor } from "./branding-rules";

export const brandingSchema = z
  .object({
    name: z.string().nullable(),
    accentColor: z
      .string()
      .nullable()
      .meta({ examples: ["#0f766e"] }),
    logoUrl: z.string().nullable().meta({ description: "A path on this server. Another logo has another." }),
  })
  .meta({ id: "Branding" });

export const editableBrandingSchema = brandingSchema.extend({ revision }).meta({ id: "EditableBranding" });

const name = text(60).transform((typed) => typed.normalize().replace(/\s+/g, " ") || null);

const accentColor = text(40)
  .refine((typed) => typed === "" || parseColor(typed), "Expected an opaque hex colour, such as #0f766e.")
  .transform(parseColor)
  .meta({ description: "A hex colour. Where it would be hard to read, the portal uses a lighter or darker shade." });

const logo = z
  .string()
  // `base64` wraps its lines. The media type of a data URL comes from the file's name, so it counts for nothing.
  .transform((typed) => typed.replace(/\s+/g, "").replace(/^data:[^,]*;base64,/i, ""))
  .refine((encoded) => /^[\w+/-]*={0,2}$/.test(encoded), "Expected the image's bytes in base64, or as a data URL.")
  .transform((encoded) => Buffer.from(encoded, "base64"))
  .superRefine(rule(logoProblem))
  .meta({ description: `A PNG, JPEG or WebP file of up to ${MAX_LOGO_BYTES / 1024} KiB, in base64 or as a data URL.` });

export const updateBrandingInput = z
  .strictObject({
    name: name.nullable(),
    accentColor: accentColor.nullable(),
    logo: logo.nullable(),
    revision: seenRevision,
  })
  .partial();

export type BrandingView = z.output<typeof editableBrandingSchema>;
export type UpdateBrandingInput = z.output<typeof updateBrandingInput>;
