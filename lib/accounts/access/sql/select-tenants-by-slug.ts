import type { Tenant } from "@/lib/foundation/db/generated/client";
import { statement } from "@/lib/foundation/db/statement";

export const selectTenantsBySlug = statement<[slugs: string[]], Tenant>(
  "select-tenants-by-slug",
  `select id, slug, name, brand, default_profile as "defaultProfile", api_version as "apiVersion", created_at as "createdAt"
   from hookwright.tenant
   where slug = any($1::text[])`,
);
