import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { formatCount } from "@/components/ui/format";
import { Skeleton } from "@/components/ui/skeleton";

interface ReplayCountsProps<Name extends string> {
  query: UseQueryResult<Record<NoInfer<Name>, number>>;
  labels: Record<Name, string>;
}

/** What an action would send. A count that is being renewed isn't shown. */
export function ReplayCounts<Name extends string>({ query, labels }: ReplayCountsProps<Name>): ReactNode {
  const { data, error, isFetching } = query;
  if (error) {
    return (
      <Callout tone="danger" action={<Button onClick={() => void query.refetch()}>Count again</Button>}>
        {error.message}
      </Callout>
    );
  }
  return (
    <dl aria-live="polite" className="grid auto-cols-fr grid-flow-col divide-x rounded-lg border bg-sunken">
      {(Object.keys(labels) as Name[]).map((name) => (
        <div key={name} className="flex flex-col justify-between p-3">
          <dt className="text-xs text-muted">{labels[name]}</dt>
          <dd className="flex h-8 items-center text-xl font-semibold tabular-nums">
            {data && !isFetching ? formatCount(data[name]) : <Skeleton className="h-5 w-10" />}
          </dd>
        </div>
      ))}
    </dl>
  );
}
