"use client";

import { Bell, BellOff, CheckCheck } from "lucide-react";
import { useState, type ReactNode } from "react";
import { dataOf } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { useTenant } from "@/components/shell/tenant-context";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { cn } from "@/components/ui/class-names";
import { Popover } from "@/components/ui/popover";
import { Skeleton } from "@/components/ui/skeleton";
import { NoticeRow } from "./notice-row";
import { useNotifications } from "./use-notifications";

export function NotificationBell({ className }: { className: string }): ReactNode {
  const { can } = useTenant();
  const [open, setOpen] = useState(false);
  const query = useNotifications();
  const markRead = useAction((api, ids: string[] | undefined) =>
    dataOf(api.POST("/notifications/read", { body: { ids } })),
  );
  const unread = query.data?.pages[0]?.unread ?? 0;
  const notices = query.data?.pages.flatMap(({ data }) => data);

  const trigger = (
    <Button
      variant="ghost"
      size="icon"
      icon={Bell}
      aria-label={unread > 0 ? `Notifications, ${unread} unread` : "Notifications"}
      className={cn("relative", className)}
    >
      {unread > 0 && (
        <span className="absolute -top-0.5 left-4 min-w-4 rounded-full bg-danger-solid px-1 text-xs leading-4 text-white tabular-nums">
          {unread > 9 ? "9+" : unread}
        </span>
      )}
    </Button>
  );
  return (
    <Popover label="Notifications" trigger={trigger} open={open} onOpenChange={setOpen} className="w-104">
      <div className="flex h-11 shrink-0 items-center justify-between border-b pr-2 pl-4">
        <h2 className="text-sm font-semibold">Notifications</h2>
        {unread > 0 && can("manage") && (
          <Button
            variant="ghost"
            size="sm"
            icon={CheckCheck}
            title="For everyone in this account"
            busy={markRead.isPending}
            onClick={() => markRead.mutate(undefined)}
          >
            Mark all read
          </Button>
        )}
      </div>
      <div className="max-h-128 overflow-y-auto">
        {query.error && (
          <Callout
            tone="warning"
            className="m-3"
            action={
              <Button size="sm" onClick={() => void query.refetch()}>
                Try again
              </Button>
            }
          >
            {query.error.message}
          </Callout>
        )}
        {query.isPending && <Skeleton className="m-4 h-12" />}
        {notices?.length === 0 && (
          <div className="flex flex-col items-center px-8 py-10 text-center">
            <BellOff className="mb-3 size-5 text-muted" />
            <p className="text-sm font-medium">Nothing to report</p>
            <p className="mt-1 text-xs text-muted">
              Dead letters, failing webhooks and secrets that are due for rotation show up here.
            </p>
          </div>
        )}
        <ul className="divide-y">
          {notices?.map((notice) => (
            <NoticeRow
              key={notice.id}
              notice={notice}
              onOpen={() => setOpen(false)}
              onRead={!notice.readAt && can("manage") ? () => markRead.mutate([notice.id]) : undefined}
            />
          ))}
        </ul>
        {query.hasNextPage && (
          <Button
            variant="ghost"
            className="h-10 w-full rounded-none border-t -outline-offset-2"
            busy={query.isFetchingNextPage}
            onClick={() => void query.fetchNextPage()}
          >
            Show older
          </Button>
        )}
      </div>
    </Popover>
  );
}
