"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { accountApi, dataOf } from "@/components/api/client";
import { Callout } from "@/components/ui/callout";
import { cn } from "@/components/ui/class-names";
import { PageHeader } from "@/components/ui/page-header";
import { QueryStates } from "@/components/ui/query-states";
import { Introduction } from "./introduction";
import { operationsIn, type OpenApiDocument } from "./openapi-document";
import { OperationDetail } from "./operation-detail";
import { OperationIndex } from "./operation-index";
import { usePlace } from "./operation-link";

function Reference({ document }: { document: OpenApiDocument }): ReactNode {
  const [place] = usePlace();
  const operations = operationsIn(document);
  const open = operations.find(({ operationId }) => operationId === place.operation);
  return (
    <div className="grid items-start gap-8 md:grid-cols-[17rem_minmax(0,1fr)]">
      <OperationIndex
        tags={document.tags}
        operations={operations}
        className={cn("max-h-96 md:sticky md:top-16 md:max-h-[calc(100dvh-9rem)]", open && "max-md:hidden")}
      />
      <div className="min-w-0 space-y-6">
        {place.operation && !open && <Callout tone="warning">This API has no operation {place.operation}.</Callout>}
        {open ? (
          <OperationDetail key={open.operationId} document={document} operation={open} />
        ) : (
          <Introduction document={document} />
        )}
      </div>
    </div>
  );
}

export function ApiReferenceScreen(): ReactNode {
  const query = useQuery({
    queryKey: ["openapi"],
    queryFn: async () => (await dataOf(accountApi.GET("/openapi.json"))) as unknown as OpenApiDocument,
    staleTime: Infinity,
  });
  const description = (
    <>
      The API that this console itself runs on. For a code generator, take{" "}
      <a href="/api/v1/openapi.json" className="link">
        openapi.json
      </a>
      .
    </>
  );
  return (
    <>
      <PageHeader title="API reference" description={description} />
      <QueryStates query={query}>{(document) => <Reference document={document} />}</QueryStates>
    </>
  );
}
