"use client";

import { TextSearch } from "lucide-react";
import { useRouter } from "next/navigation";
import { Dialog as Radix } from "radix-ui";
import { useState, type ReactNode } from "react";
import { dataOf, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { navigationOf, settingsTabs } from "@/components/shell/navigation";
import { useTenant } from "@/components/shell/tenant-context";
import { Badge } from "@/components/ui/badge";
import { formatShortTime } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { PickList, type PickOption } from "@/components/ui/pick-list";
import { choosesToStay } from "@/components/ui/use-leave-warning";
import { useReturnFocus } from "@/components/ui/use-return-focus";
import { RESULT_KINDS } from "./result-kinds";

const ICON = "size-4 shrink-0 text-muted";

const FOUND_BY = { idempotencyKey: "Idempotency key", tag: "Tag", text: "Text" };

/** `exact` comes before the screens that match, and `loose` after them. */
interface Found {
  exact: PickOption[];
  loose: PickOption[];
  pending: boolean;
  error: Error | null;
}

function useFound(q: string): Found {
  const { href } = useTenant();
  const { data, error, isFetching } = useTenantQuery(
    ["search", q],
    (api) => dataOf(api.GET("/search", { params: { query: { q } } })),
    { enabled: q !== "", keepPrevious: true, live: false },
  );
  const results = q && data ? data.data : [];

  function toOption(result: Schemas["SearchResult"]): PickOption {
    const { word, icon: Icon, path } = RESULT_KINDS[result.kind];
    const { label, id, foundBy, createdAt } = result;
    const detail = foundBy && createdAt ? `${FOUND_BY[foundBy]} · ${formatShortTime(createdAt)}` : id;
    return { href: href(path(result)), icon: <Icon className={ICON} />, label, detail, end: <Badge>{word}</Badge> };
  }
  function toList(filter: "tag" | "q", label: string, detail?: string): PickOption {
    return {
      href: href(`/events?${filter}=${encodeURIComponent(q)}`),
      icon: <TextSearch className={ICON} />,
      label,
      detail,
    };
  }

  const exact = results.filter(({ foundBy }) => foundBy !== "text").map(toOption);
  const loose = results.filter(({ foundBy }) => foundBy === "text").map(toOption);
  if (results.some(({ foundBy }) => foundBy === "tag")) exact.push(toList("tag", "All events with this tag"));
  if (q && data?.searchedBackTo)
    loose.push(
      toList("q", "Search further back for this text", `Searched back to ${formatShortTime(data.searchedBackTo)}`),
    );
  return { exact, loose, pending: isFetching, error };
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
  const { name, me } = useTenant();
  const router = useRouter();
  const returnFocus = useReturnFocus();
  const [text, setText] = useState("");
  const { exact, loose, pending, error } = useFound(text.trim());
  const options = [...exact, ...useScreens(text.trim()), ...loose];
  const nothing = pending ? "Searching…" : `Nothing in ${name} matches. An id or tag must be whole.`;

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
              placeholder="An id, tag, webhook code or text in an event"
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
            <div className="flex justify-between gap-3 border-t bg-sunken px-3.5 py-2 text-xs text-muted max-sm:has-[>:only-child]:hidden">
              <p className="max-sm:hidden">Arrow keys to choose, Enter to open, Esc to close</p>
              {me.isOperator && (
                <Link href={`/platform/search?q=${encodeURIComponent(text.trim())}`} className="link" onClick={onClose}>
                  Search all tenants
                </Link>
              )}
            </div>
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}
