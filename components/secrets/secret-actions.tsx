"use client";

import { Eye, RefreshCw, ShieldX } from "lucide-react";
import type { ReactNode } from "react";
import { useTenant } from "@/components/shell/tenant-context";
import { Button } from "@/components/ui/button";
import { MenuItem, RowMenu } from "@/components/ui/menu";
import { useSecretDialogs } from "./secret-dialogs";
import type { Secret } from "./use-secrets";

const ACTIONS = [
  { action: "reveal", label: "Reveal", icon: Eye, needs: "reveal" },
  { action: "rotate", label: "Rotate", icon: RefreshCw, needs: "manage" },
  { action: "revoke", label: "Revoke", icon: ShieldX, needs: "manage" },
] as const;

function useOffered(secret: Secret): ((typeof ACTIONS)[number] & { start: () => void })[] {
  const { can } = useTenant();
  const start = useSecretDialogs();
  return ACTIONS.filter(
    ({ action, needs }) => can(needs) && (action !== "reveal" || (secret.revealable && !secret.publicKey)),
  ).map((offer) => ({ ...offer, start: () => start(offer.action, secret) }));
}

export function SecretButtons({ secret }: { secret: Secret }): ReactNode {
  return (
    <div className="flex flex-wrap gap-2 empty:hidden">
      {useOffered(secret).map(({ action, label, icon, start }) => (
        <Button
          key={action}
          icon={icon}
          variant={action === "rotate" && secret.rotationDue ? "primary" : "secondary"}
          className={action === "revoke" ? "text-danger" : undefined}
          onClick={start}
        >
          {label}
        </Button>
      ))}
    </div>
  );
}

export function SecretMenuItems({ secret }: { secret: Secret }): ReactNode {
  return useOffered(secret).map(({ action, label, icon, start }) => (
    <MenuItem key={action} icon={icon} danger={action === "revoke"} onSelect={start}>
      {label}
    </MenuItem>
  ));
}

export function SecretMenu({ secret }: { secret: Secret }): ReactNode {
  if (useOffered(secret).length === 0) return null;
  return (
    <RowMenu label={`Actions for ${secret.name}`}>
      <SecretMenuItems secret={secret} />
    </RowMenu>
  );
}

export function RotateButton({ secret }: { secret: Secret }): ReactNode {
  const rotate = useOffered(secret).find(({ action }) => action === "rotate");
  return (
    rotate && (
      <Button size="sm" icon={rotate.icon} onClick={rotate.start}>
        {rotate.label}
      </Button>
    )
  );
}
