import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Schemas } from "@/components/api/client";
import { useTenant } from "@/components/shell/tenant-context";
import { Section } from "@/components/ui/card";
import { cn } from "@/components/ui/class-names";
import { Link } from "@/components/ui/link";
import { RelativeTime } from "@/components/ui/relative-time";
import { ROW_LINK, Table, TwoLines, type Column } from "@/components/ui/table";
import { explainError } from "@/lib/wire/delivery-errors";

type Failing = Schemas["Stats"]["failingWebhooks"][number];

export function FailingWebhooks({ webhooks }: { webhooks: Failing[] }): ReactNode {
  const { href } = useTenant();
  if (webhooks.length === 0) return null;
  const columns: Column<Failing>[] = [
    {
      header: "Webhook",
      grow: true,
      cell: ({ id, code, lastError }) => (
        <Link href={href(`/webhooks/${id}`)} className={cn(ROW_LINK, "flex items-center gap-3")}>
          <TriangleAlert className="size-3.5 shrink-0 text-danger" />
          <span className="min-w-0">
            <TwoLines below={lastError && explainError(lastError).cause}>{code}</TwoLines>
          </span>
        </Link>
      ),
    },
    {
      header: "First failed",
      align: "right",
      muted: true,
      cell: ({ failingSince }) => <RelativeTime time={failingSince} />,
    },
  ];
  return (
    <Section
      title="Failing webhooks"
      description={
        webhooks.length >= 10 ? "The ten that began to fail last. The list of webhooks has them all." : undefined
      }
    >
      <Table label="Failing webhooks" columns={columns} rows={webhooks} />
    </Section>
  );
}
