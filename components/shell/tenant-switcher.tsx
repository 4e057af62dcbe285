"use client";

import { Check, ChevronsUpDown } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { formatCount } from "@/components/ui/format";
import { PickList } from "@/components/ui/pick-list";
import { Popover } from "@/components/ui/popover";
import { choosesToStay } from "@/components/ui/use-leave-warning";
import { Avatar } from "./avatar";
import { useTenant } from "./tenant-context";
import { useTenantMatches } from "./use-find-tenant";

const MAX_SHOWN = 50;

export function TenantSwitcher({ onNavigate }: { onNavigate?: () => void }): ReactNode {
  const { name } = useTenant();
  const router = useRouter();
  const [open, setOpen] = useState(false);
  const trigger = (
    <button
      type="button"
      className="flex h-10 shrink-0 items-center gap-2 rounded-lg border bg-surface px-2 text-left text-sm font-medium shadow-xs hover:bg-hover"
    >
      <Avatar name={name} />
      <span className="flex-1 truncate">{name}</span>
      <span className="sr-only">switch tenant</span>
      <ChevronsUpDown className="size-3.5 text-muted" />
    </button>
  );
  return (
    // Modal, so that its list scrolls inside a phone's navigation drawer, which locks all other scrolling.
    <Popover modal label="Tenants" trigger={trigger} open={open} onOpenChange={setOpen} className="w-72">
      <TenantChoices
        onPick={(href) => {
          setOpen(false);
          onNavigate?.();
          if (!choosesToStay()) router.push(href);
        }}
      />
    </Popover>
  );
}

function TenantChoices({ onPick }: { onPick: (href: string) => void }): ReactNode {
  const current = useTenant();
  const [text, setText] = useState("");
  const { tenants, pending, error } = useTenantMatches(current.me, text);
  const matches = text.trim() ? tenants : [current, ...tenants.filter(({ id }) => id !== current.id)];

  function note(): string | undefined {
    if (error) return error.message;
    if (matches.length > MAX_SHOWN) return `Type to find one of ${formatCount(matches.length - MAX_SHOWN)} more.`;
    return matches.length > 0 || pending ? undefined : "No tenant matches.";
  }

  return (
    <PickList
      label="Find a tenant"
      placeholder="Find a tenant"
      text={text}
      onText={setText}
      pending={pending}
      note={note()}
      onPick={onPick}
      options={matches.slice(0, MAX_SHOWN).map(({ id, slug, name }) => ({
        href: `/t/${slug}`,
        icon: <Avatar name={name} />,
        label: name,
        detail: slug,
        end: id === current.id && <Check role="img" aria-label="Current" className="size-3.5 text-accent-ink" />,
      }))}
    />
  );
}
