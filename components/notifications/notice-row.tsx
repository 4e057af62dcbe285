import {
  Ban,
  Check,
  CircleCheck,
  Gauge,
  MailX,
  RotateCw,
  ShieldAlert,
  TriangleAlert,
  type LucideIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/class-names";
import { Link } from "@/components/ui/link";
import { RelativeTime } from "@/components/ui/relative-time";
import { ROW_LINK } from "@/components/ui/table";
import type { Notice } from "./use-notifications";

const DANGER = "bg-danger-soft text-danger";
const WARNING = "bg-warning-soft text-warning";

const KINDS: Record<Notice["kind"], { icon: LucideIcon; look: string }> = {
  dead_letters: { icon: MailX, look: DANGER },
  webhook_failing: { icon: TriangleAlert, look: WARNING },
  webhook_recovered: { icon: CircleCheck, look: "bg-success-soft text-success" },
  webhook_disabled: { icon: Ban, look: DANGER },
  rotation_due: { icon: RotateCw, look: WARNING },
  secret_revoked: { icon: ShieldAlert, look: DANGER },
  limit_reached: { icon: Gauge, look: WARNING },
};

interface NoticeRowProps {
  notice: Notice;
  onOpen: () => void;
  /** Given while it is unread and the person may mark it. Opening it marks it too. */
  onRead?: () => void;
}

export function NoticeRow({ notice, onOpen, onRead }: NoticeRowProps): ReactNode {
  const { icon: Icon, look } = KINDS[notice.kind];
  const unread = notice.readAt === null;
  return (
    <li className="relative flex gap-3 py-3 pr-2 pl-4 hover:bg-hover">
      <span
        className={cn("grid size-7 shrink-0 place-items-center rounded-full", unread ? look : "bg-hover text-muted")}
      >
        <Icon className="size-3.5" />
      </span>
      <div className="min-w-0 flex-1 wrap-anywhere">
        <Link
          href={notice.path}
          className={cn("block text-sm", ROW_LINK, unread ? "font-semibold" : "text-muted")}
          onClick={() => {
            onRead?.();
            onOpen();
          }}
        >
          {notice.title}
        </Link>
        <p className="mt-0.5 text-xs text-muted">{notice.message}</p>
        <p className="mt-1 text-xs text-muted">
          {unread && <span className="font-medium text-accent-ink">Unread · </span>}
          <RelativeTime time={notice.updatedAt} />
        </p>
      </div>
      <div className="w-7 shrink-0">
        {onRead && (
          <Button
            variant="ghost"
            size="icon"
            icon={Check}
            title="Mark read"
            aria-label={`Mark read: ${notice.title}`}
            className="relative"
            onClick={onRead}
          />
        )}
      </div>
    </li>
  );
}
