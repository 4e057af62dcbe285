"use client";

import type { ReactNode } from "react";
import { dataOf } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { HttpHead } from "@/components/ui/code-block";
import { Drawer } from "@/components/ui/drawer";
import { Fact, Facts } from "@/components/ui/facts";
import { formatExactTime } from "@/components/ui/format";
import { Payload } from "@/components/ui/payload";
import { QueryStates } from "@/components/ui/query-states";
import { SignatureBadge } from "./signature-badge";

export function InboxRequestDrawer({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const query = useTenantQuery(["inbox-request", id], (api) =>
    dataOf(api.GET("/inbox-requests/{id}", { params: { path: { id } } })),
  );
  return (
    <Drawer title="Received request" onClose={onClose}>
      <QueryStates query={query}>
        {(request) => (
          <div className="flex flex-col gap-3">
            <Facts className="mb-3 sm:grid-cols-3">
              <Fact label="Signature">
                <SignatureBadge signature={request.signature} />
              </Fact>
              <Fact label="Answered">HTTP {request.answeredStatus}</Fact>
              <Fact label="Received">{formatExactTime(request.receivedAt)}</Fact>
            </Facts>
            <HttpHead title="Headers" headers={Object.entries(request.headers)} />
            <Payload title="Body" text={request.body} />
          </div>
        )}
      </QueryStates>
    </Drawer>
  );
}
