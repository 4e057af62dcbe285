"use client";

import { Send } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useTenant } from "@/components/shell/tenant-context";
import { Button } from "@/components/ui/button";
import { PublishDialog } from "./publish-dialog";
import type { EventDraft } from "./sample-event";

interface PublishButtonProps {
  draft?: EventDraft;
  variant?: "primary" | "secondary";
  children: string;
}

/** Nothing, for someone who may not publish. */
export function PublishButton({ draft, variant, children }: PublishButtonProps): ReactNode {
  const { can } = useTenant();
  const [open, setOpen] = useState(false);
  if (!can("publish")) return null;
  return (
    <>
      <Button variant={variant} icon={Send} onClick={() => setOpen(true)}>
        {children}
      </Button>
      {open && <PublishDialog draft={draft} onClose={() => setOpen(false)} />}
    </>
  );
}
