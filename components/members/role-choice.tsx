import type { ReactNode } from "react";
import type { UseFormRegisterReturn } from "react-hook-form";
import { useTenant } from "@/components/shell/tenant-context";
import { RadioCard } from "@/components/ui/choice";
import { FieldGroup } from "@/components/ui/field";
import { ROLES } from "@/lib/accounts/access/permissions";
import { OWNERS_ONLY, ROLE_WORDS } from "./use-members";

export function RoleChoice({ control, error }: { control: UseFormRegisterReturn; error?: string }): ReactNode {
  const ownersToo = useTenant().can("owners");
  return (
    <FieldGroup label="Role" hint={!ownersToo && OWNERS_ONLY} error={error}>
      {ROLES.filter((role) => ownersToo || role !== "OWNER").map((role) => (
        <RadioCard
          key={role}
          value={role}
          label={ROLE_WORDS[role].label}
          description={ROLE_WORDS[role].meaning}
          {...control}
        />
      ))}
    </FieldGroup>
  );
}
