"use client";

import { Pencil, Trash2 } from "lucide-react";
import { useParams } from "next/navigation";
import { useState, type ReactNode } from "react";
import { dataOf } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";
import { Button } from "@/components/ui/button";
import { Copyable } from "@/components/ui/copy-button";
import { Fact, Facts } from "@/components/ui/facts";
import { PageHeader } from "@/components/ui/page-header";
import { QueryStates } from "@/components/ui/query-states";
import { PROVIDERS, type Source } from "./providers";
import { RecentRequests } from "./recent-requests";
import { SetUp } from "./set-up";
import { DeleteSourceDialog, EditSourceDialog } from "./source-dialogs";
import { SourceState } from "./source-state";

export function SourceScreen(): ReactNode {
  const { href } = useTenant();
  const { id } = useParams<{ id: string }>();
  const query = useTenantQuery(
    ["source", id],
    (api) => dataOf(api.GET("/sources/{id}", { params: { path: { id } } })),
    { live: true },
  );
  return (
    <QueryStates query={query}>
      {(source) => (
        <>
          <PageHeader
            title={source.name}
            badge={<SourceState source={source} />}
            parent={{ label: "Sources", href: href("/sources") }}
            actions={<SourceActions source={source} />}
          />
          <Facts className="mb-6 gap-x-10 sm:flex sm:flex-wrap">
            <Fact label="Id">
              <Copyable text={source.id} label="source id" />
            </Fact>
            <Fact label="Provider">{PROVIDERS[source.adapter].label}</Fact>
            <Fact label="Publishes">{PROVIDERS[source.adapter].events.join(", ")}</Fact>
            <Fact label="Allow-list">{source.allowedSourceIps.join(", ") || "Any address"}</Fact>
          </Facts>
          <div className="flex flex-col gap-8">
            <SetUp source={source} />
            <RecentRequests sourceId={source.id} />
          </div>
        </>
      )}
    </QueryStates>
  );
}

function SourceActions({ source }: { source: Source }): ReactNode {
  const { can } = useTenant();
  const [dialog, setDialog] = useState<"edit" | "delete">();
  const close = (): void => setDialog(undefined);
  if (!can("manage")) return null;
  return (
    <>
      <Button icon={Pencil} onClick={() => setDialog("edit")}>
        Edit
      </Button>
      <Button icon={Trash2} onClick={() => setDialog("delete")}>
        Delete
      </Button>
      {dialog === "edit" && <EditSourceDialog source={source} onClose={close} />}
      {dialog === "delete" && <DeleteSourceDialog source={source} onClose={close} />}
    </>
  );
}
