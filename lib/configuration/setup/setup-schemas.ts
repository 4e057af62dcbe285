import { z } from "zod";
import { createTenantInput } from "@/lib/accounts/tenants/tenant-schemas";
import { linkToken, newPassword } from "@/lib/accounts/users/user-schemas";
import { email, requiredText } from "@/lib/foundation/schemas/fields";

export const setupInput = z.strictObject({
  token: linkToken,
  name: requiredText(100),
  email,
  password: newPassword,
  tenant: createTenantInput,
});

export type SetupInput = z.output<typeof setupInput>;
