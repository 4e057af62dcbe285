"use client";

import { KeyRound, Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { dataOf } from "@/components/api/client";
import { useTenant } from "@/components/shell/tenant-context";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { ListStates } from "@/components/ui/query-states";
import { KeyTable } from "./key-table";
import { NewApiKeyDialog } from "./new-api-key-dialog";
import { useApiKeys } from "./use-api-keys";

export function ApiKeysTab(): ReactNode {
  const { api, can, isPortal } = useTenant();
  const keys = useApiKeys();
  const [adding, setAdding] = useState(false);
  const revoke = (id: string): Promise<unknown> => dataOf(api.DELETE("/api-keys/{id}", { params: { path: { id } } }));
  const add = can("manage") && (
    <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
      New API key
    </Button>
  );
  const heading = {
    title: "API keys",
    description: `Your systems use a key to ${can("publish") || !isPortal ? "publish events and to " : ""}call the API.`,
    actions: add,
  };
  const list = (
    <>
      <ListStates
        query={keys}
        empty={
          <EmptyState icon={KeyRound} title="No API keys yet" action={add}>
            Make one for each system that publishes, so that you can revoke one without stopping the others.
          </EmptyState>
        }
      >
        {(rows) => (
          <KeyTable
            label="API keys"
            keys={rows}
            revoke={can("manage") ? revoke : undefined}
            effect="Events that it has already published are still delivered."
          />
        )}
      </ListStates>
      {adding && <NewApiKeyDialog onClose={() => setAdding(false)} />}
    </>
  );
  // In a portal it is a page of its own, not a tab of the settings.
  if (!isPortal) return <Section {...heading}>{list}</Section>;
  return (
    <>
      <PageHeader {...heading} />
      {list}
    </>
  );
}
