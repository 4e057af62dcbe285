"use client";

import { useRouter } from "next/navigation";
import { Dialog as Radix } from "radix-ui";
import { useState, type ReactNode } from "react";
import { dataOf } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { navigationOf, settingsTabs } from "@/components/shell/navigation";
import { useTenant } from "@/components/shell/tenant-context";
import { Badge } from "@/components/ui/badge";
import { PickList, type PickOption } from "@/components/ui/pick-list";
import { choosesToStay } from "@/components/ui/use-leave-warning";
import { useReturnFocus } from "@/components/ui/use-return-focus";
import { RESULT_KINDS } from "./result-kinds";

const ICON = "size-4 shrink-0 text-muted";

function useFound(q: string): { found: PickOption[]; pending: boolean; error: Error | null } {
  const { href } = useTenant();
  const { data, error, isFetching } = useTenantQuery(
    ["search", q],
    (api) => dataOf(api.GET("/search", { params: { query: { q } } })),
    { enabled: q !== "", keepPrevious: true },
  );
  const found = (q && data ? data.data : []).map((result) => {
    const { word, icon: Icon, path } = RESULT_KINDS[result.kind];
    const { label, id } = result;
    return { href: href(path(result)), icon: <Icon className={ICON} />, label, detail: id, end: <Badge>{word}</Badge> };
  });
  return { found, pending: isFetching, error };
}

function useScreens(q: string): PickOption[] {
  const tenant = useTenant();
  const main = navigationOf(tenant).flatMap(({ items }) => items);
  const tabs = q ? settingsTabs(tenant).filter((tab) => !main.some(({ href }) => href === tab.href)) : [];
  return [...main, ...tabs]
    .filter(({ label }) => label.toLowerCase().includes(q.toLowerCase()))
    .map(({ href, label, icon: Icon }) => ({ href, label, icon: <Icon className={ICON} /> }));
}

export function SearchDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { name } = useTenant();
  const router = useRouter();
  const returnFocus = useReturnFocus();
  const [text, setText] = useState("");
  const { found, pending, error } = useFound(text.trim());
  const options = [...found, ...useScreens(text.trim())];
  const nothing = pending ? "Searching…" : `Nothing in ${name} matches. An id or idempotency key must be whole.`;

  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 flex animate-fade items-start justify-center bg-scrim p-3 sm:pt-[14vh]">
          <Radix.Content
            aria-describedby={undefined}
            onCloseAutoFocus={returnFocus}
            className="flex max-h-full w-full max-w-xl animate-rise flex-col overflow-hidden rounded-xl border border-line-strong bg-raised shadow-lg outline-none"
          >
            <Radix.Title className="sr-only">Search</Radix.Title>
            <PickList
              label="Search"
              placeholder="An id, idempotency key or webhook code"
              text={text}
              onText={setText}
              options={options}
              pending={pending}
              note={error?.message ?? (options.length === 0 && nothing)}
              onPick={(href) => {
                onClose();
                if (!choosesToStay()) router.push(href);
              }}
            />
            <p className="border-t bg-sunken px-3.5 py-2 text-xs text-muted max-sm:hidden">
              Arrow keys to choose, Enter to open, Esc to close
            </p>
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}
