import { ArrowRight, KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { allPages, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";
import { ButtonLink } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { cn } from "@/components/ui/class-names";
import { formatCount } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { QueryStates } from "@/components/ui/query-states";
import { RelativeTime } from "@/components/ui/relative-time";
import { ROW_LINK, Table, TwoLines, type Column } from "@/components/ui/table";

type Secret = Schemas["Secret"];

const SHOWN = 5;
const KINDS: Record<Secret["kind"], string> = {
  refresh: "Refresh secret",
  webhook: "Signing secret",
  automation: "Shared by the automation webhooks",
  auth_config: "Auth config",
};

/** The oldest first. Nothing, while none is due. */
export function RotationsDue(): ReactNode {
  const { href } = useTenant();
  const due = useTenantQuery(["rotations-due"], (api) =>
    allPages((query) => api.GET("/secrets", { params: { query: { ...query, due: "true" } } })),
  );
  const count = due.data?.data.length ?? 0;
  if (count === 0 && !due.error) return null;

  const columns: Column<Secret>[] = [
    {
      header: "Secret",
      grow: true,
      cell: ({ name, kind, publicKey }) => (
        <Link href={href("/secrets")} className={cn(ROW_LINK, "flex items-center gap-3")}>
          <KeyRound className="size-3.5 shrink-0 text-warning" />
          <span className="min-w-0">
            <TwoLines below={publicKey ? "Key pair" : KINDS[kind]}>{name}</TwoLines>
          </span>
        </Link>
      ),
    },
    { header: "Last set", align: "right", muted: true, cell: ({ setAt }) => <RelativeTime time={setAt} /> },
  ];
  const seeAll = count > SHOWN && (
    <ButtonLink variant="ghost" size="sm" href={href("/secrets")}>
      All {formatCount(count)} <ArrowRight />
    </ButtonLink>
  );
  return (
    <Section title="Rotations due" actions={seeAll}>
      <QueryStates query={due}>
        {({ data }) => (
          <Table
            label="Rotations due"
            columns={columns}
            rows={data.toSorted((a, b) => a.setAt.localeCompare(b.setAt)).slice(0, SHOWN)}
          />
        )}
      </QueryStates>
    </Section>
  );
}
