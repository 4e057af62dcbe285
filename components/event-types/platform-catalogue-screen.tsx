"use client";

import { useQuery } from "@tanstack/react-query";
import { BookOpen } from "lucide-react";
import type { ReactNode } from "react";
import { accountApi, dataOf } from "@/components/api/client";
import { CodeBlock } from "@/components/ui/code-block";
import { Drawer } from "@/components/ui/drawer";
import { EmptyState } from "@/components/ui/empty-state";
import { useOpenRow } from "@/components/ui/open-row";
import { EventTypeDetails } from "./event-type-details";
import { EventTypeList, OPEN_TYPE } from "./event-type-list";
import { parseTypes, type DescribedType } from "./use-event-types";

async function loadCatalogue(): Promise<{ data: DescribedType[] }> {
  const reply = await dataOf(accountApi.GET("/platform/event-types", { parseAs: "text" }));
  return { data: parseTypes(reply, "eventTypes").map((type) => ({ ...type, id: type.name })) };
}

export function PlatformCatalogueScreen(): ReactNode {
  const [openName, open] = useOpenRow(OPEN_TYPE);
  const types = useQuery({ queryKey: ["platform", "event-types"], queryFn: loadCatalogue });
  const opened = types.data?.data.find(({ name }) => name === openName);
  const empty = (
    <EmptyState icon={BookOpen} title="No event types yet">
      Describe them once, with the command below, and every tenant can read and pick them.
    </EmptyState>
  );
  return (
    <>
      <EventTypeList types={types} empty={empty} />
      <p className="mt-8 mb-3 text-sm text-muted">
        Every tenant sees these. They are set from a file, which may be your OpenAPI 3.1 document, or with{" "}
        <code>PUT /platform/event-types</code>.
      </p>
      <CodeBlock title="Set them from a file" text="hookwright event-types sync openapi.yaml" />
      {opened && (
        <Drawer title="Event type" onClose={() => open(null)}>
          <EventTypeDetails type={opened} />
        </Drawer>
      )}
    </>
  );
}
