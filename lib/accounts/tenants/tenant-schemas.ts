import { z } from "zod";
import { capitalsProblem, MAX_SLUG_LENGTH, SLUG } from "@/lib/accounts/access/slugs";
import {
  apiVersion,
  brand,
  choice,
  idOf,
  requiredText,
  revision,
  seenRevision,
  timestamp,
} from "@/lib/foundation/schemas/fields";
import { PROFILE_NAMES } from "@/lib/wire/profiles";

export const tenantSchema = z
  .object({
    id: idOf("tenant"),
    slug: z.string(),
    name: z.string(),
    brand: z.string(),
    defaultProfile: z.enum(PROFILE_NAMES),
    apiVersion: z.string(),
    revision,
    createdAt: timestamp,
  })
  .meta({ id: "Tenant" });

const slug = requiredText(MAX_SLUG_LENGTH).regex(SLUG, {
  error: ({ input = "" }) =>
    capitalsProblem(input) ?? "Use lower-case letters, digits, - and _, starting with a letter or digit.",
});

const settings = z
  .strictObject({ name: requiredText(100), brand, defaultProfile: choice(PROFILE_NAMES), apiVersion })
  .partial();

export const createTenantInput = settings.extend({ slug });
export const updateTenantInput = settings.extend({ revision: seenRevision.optional() });

export type TenantView = z.output<typeof tenantSchema>;
export type CreateTenantInput = z.output<typeof createTenantInput>;
export type UpdateTenantInput = z.output<typeof updateTenantInput>;
