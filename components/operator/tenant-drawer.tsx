"use client";

import { ArrowRight, Pause, Pencil, Play, Trash2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { dataOf, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { OpenPortalButton } from "@/components/portal/open-portal-button";
import { Button, ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Card } from "@/components/ui/card";
import { Copyable } from "@/components/ui/copy-button";
import { Drawer } from "@/components/ui/drawer";
import { Fact, Facts } from "@/components/ui/facts";
import { formatCapped, formatCount, plural } from "@/components/ui/format";
import { useOpenRow } from "@/components/ui/open-row";
import { QueryStates } from "@/components/ui/query-states";
import { RelativeTime } from "@/components/ui/relative-time";
import { STATS_COUNT_CAP } from "@/lib/foundation/schemas/count-caps";
import { EditTenantDialog, LIMIT_LABELS, LIMIT_NAMES } from "./edit-tenant-dialog";
import { attemptsOf, successRateOf, TenantHealth } from "./tenant-columns";
import { DeleteTenantDialog, ResumeTenantDialog, SuspendTenantDialog } from "./tenant-status-dialogs";

type Tenant = Schemas["Tenant"];

/** Open while the address names a `tenant`. */
export function TenantDrawer(): ReactNode {
  const [name, open] = useOpenRow("tenant");
  return name && <OpenTenant key={name} name={name} onClose={() => open(null)} />;
}

function OpenTenant({ name, onClose }: { name: string; onClose: () => void }): ReactNode {
  const tenant = useTenantQuery(["platform-tenant", name], (api) =>
    dataOf(api.GET("/tenants/{id}", { params: { path: { id: name } } })),
  );
  return (
    <Drawer title={tenant.data?.name ?? "Tenant"} onClose={onClose}>
      <QueryStates query={tenant}>{(data) => <TenantDetail tenant={data} onDeleted={onClose} />}</QueryStates>
    </Drawer>
  );
}

function TenantDetail({ tenant, onDeleted }: { tenant: Tenant; onDeleted: () => void }): ReactNode {
  const [dialog, setDialog] = useState<"edit" | "suspend" | "resume" | "delete">();
  const props = { tenant, onClose: () => setDialog(undefined) };
  const isSuspended = tenant.status === "SUSPENDED";
  return (
    <div className="flex flex-col gap-4">
      <div className="flex flex-wrap gap-2">
        <ButtonLink variant="primary" href={`/t/${tenant.slug}`}>
          Open console <ArrowRight />
        </ButtonLink>
        {!isSuspended && <OpenPortalButton tenant={tenant} />}
        <Button
          icon={isSuspended ? Play : Pause}
          className="sm:ml-auto"
          onClick={() => setDialog(isSuspended ? "resume" : "suspend")}
        >
          {isSuspended ? "Resume" : "Suspend"}
        </Button>
        <Button icon={Trash2} onClick={() => setDialog("delete")}>
          Delete
        </Button>
      </div>
      {isSuspended && (
        <Callout tone="warning" title="Suspended">
          Its people, portals and keys are refused, and its deliveries wait.
        </Callout>
      )}
      <Health id={tenant.id} />
      <Card
        title="Your records"
        actions={
          <Button size="sm" icon={Pencil} onClick={() => setDialog("edit")}>
            Edit
          </Button>
        }
      >
        <Records tenant={tenant} />
      </Card>
      {dialog === "edit" && <EditTenantDialog {...props} />}
      {dialog === "suspend" && <SuspendTenantDialog {...props} />}
      {dialog === "resume" && <ResumeTenantDialog {...props} />}
      {dialog === "delete" && <DeleteTenantDialog {...props} onDeleted={onDeleted} />}
    </div>
  );
}

function Health({ id }: { id: string }): ReactNode {
  const query = { search: id };
  const found = useTenantQuery(["tenant-summaries", query], (api) =>
    dataOf(api.GET("/platform/tenants", { params: { query } })),
  );
  return (
    <QueryStates query={found}>
      {({ data: [summary] }) =>
        summary && (
          <Card title="Health" actions={<TenantHealth tenant={summary} />}>
            <Facts className="tabular-nums sm:grid-cols-5">
              <Fact label="Webhooks">{formatCount(summary.health.webhooks)}</Fact>
              <Fact label="Attempts, 24 h">{formatCount(attemptsOf(summary))}</Fact>
              <Fact label="Success rate">{successRateOf(summary)}</Fact>
              <Fact label="Waiting">{formatCapped(summary.health.waiting, STATS_COUNT_CAP)}</Fact>
              <Fact label="Dead letters">{formatCapped(summary.health.deadLetters, STATS_COUNT_CAP)}</Fact>
            </Facts>
          </Card>
        )
      }
    </QueryStates>
  );
}

function Records({ tenant }: { tenant: Tenant }): ReactNode {
  const { id, slug, externalId, contactEmails, retentionDays, limits, effectiveLimits, metadata = {} } = tenant;
  const unset = (words: string): ReactNode => <span className="text-muted">{words}</span>;
  function limitOf(name: keyof typeof limits): ReactNode {
    const limit = effectiveLimits[name];
    if (limit === null) return unset("No limit");
    return limits[name] === null ? unset(`${formatCount(limit)}, the installation's`) : formatCount(limit);
  }
  return (
    <>
      <Facts className="sm:grid-cols-3">
        <Fact label="External id">
          {externalId ? <Copyable text={externalId} label="external id" /> : unset("None")}
        </Fact>
        <Fact label="Slug">
          <Copyable text={slug} label="slug" />
        </Fact>
        <Fact label="Id">
          <Copyable text={id} label="id" />
        </Fact>
        <Fact label="Contact e-mails">{contactEmails.join(", ") || unset("None")}</Fact>
        <Fact label="Retention">{retentionDays ? plural(retentionDays, "day") : unset("The installation's")}</Fact>
        <Fact label="Created">
          <RelativeTime time={tenant.createdAt} />
        </Fact>
        {LIMIT_NAMES.map((name) => (
          <Fact key={name} label={LIMIT_LABELS[name]}>
            {limitOf(name)}
          </Fact>
        ))}
      </Facts>
      <Facts className="grid-cols-1">
        <Fact label="Metadata">
          {Object.keys(metadata).length > 0 ? (
            <pre className="text-xs whitespace-pre-wrap">{JSON.stringify(metadata, null, 2)}</pre>
          ) : (
            unset("None")
          )}
        </Fact>
      </Facts>
    </>
  );
}
