import { z } from "zod";
import { email, requiredText } from "@/lib/schemas/fields";
import { createTenantInput } from "@/lib/tenants/tenant-schemas";
import { linkToken, newPassword } from "@/lib/users/user-schemas";

export const setupInput = z.strictObject({
  token: linkToken,
  name: requiredText(100),
  email,
  password: newPassword,
  tenant: createTenantInput,
});

export type SetupInput = z.output<typeof setupInput>;
