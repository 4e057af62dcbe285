import { TriangleAlert } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import type { Schemas } from "@/components/api/client";
import { useTenant } from "@/components/shell/tenant-context";
import { Section } from "@/components/ui/card";
import { RelativeTime } from "@/components/ui/relative-time";
import { ROW_LINK, Table, type Column } from "@/components/ui/table";
import { explainError } from "@/lib/wire/delivery-errors";

type Failing = Schemas["Stats"]["failingWebhooks"][number];

export function FailingWebhooks({ webhooks }: { webhooks: Failing[] }): ReactNode {
  const { href } = useTenant();
  if (webhooks.length === 0) return null;
  const columns: Column<Failing>[] = [
    {
      header: "Webhook",
      cell: ({ id, code }) => (
        <Link href={href(`/webhooks/${id}`)} className={ROW_LINK}>
          <span className="flex w-max max-w-52 items-center gap-2 font-medium">
            <TriangleAlert className="size-3.5 shrink-0 text-danger" />
            <span className="truncate">{code}</span>
          </span>
        </Link>
      ),
    },
    {
      header: "Cause",
      from: "sm",
      grow: true,
      muted: true,
      cell: ({ lastError }) => lastError && explainError(lastError).cause,
    },
    {
      header: "First failed",
      align: "right",
      muted: true,
      cell: ({ failingSince }) => <RelativeTime time={failingSince} />,
    },
  ];
  return (
    <Section title="Failing webhooks">
      <Table label="Failing webhooks" columns={columns} rows={webhooks} />
    </Section>
  );
}
