"use client";

import dynamic from "next/dynamic";
import { useMemo, useState, type ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { formatCount } from "@/components/ui/format";
import { Segmented } from "@/components/ui/segmented";
import { Skeleton } from "@/components/ui/skeleton";
import { Table, type Column } from "@/components/ui/table";
import { LATENCY, OUTCOMES, pointsOf, SUCCESS_RATE, type Activity, type Point } from "./series";
import { Swatch } from "./swatch";

// The chart library is larger than the rest of the page, so the figures don't wait for it.
const TimeChart = dynamic(() => import("./time-chart").then((module) => module.TimeChart), {
  ssr: false,
  loading: () => <Skeleton className="h-full" />,
});

const VIEWS = [
  { value: "chart", label: "Chart" },
  { value: "table", label: "Table" },
] as const;

const COLUMNS: Column<Point>[] = [
  { header: "Time", muted: true, cell: ({ label }) => label },
  ...[...OUTCOMES, SUCCESS_RATE, LATENCY].map(({ key, label, format }): Column<Point> => ({
    header: label,
    align: "right",
    cell: (point) => format(point[key]),
  })),
];

export function Charts({ stats }: { stats: Activity }): ReactNode {
  const [view, setView] = useState<"chart" | "table">("chart");
  const points = useMemo(() => pointsOf(stats), [stats]);
  const switcher = <Segmented label="Show as" value={view} options={VIEWS} onChange={setView} />;
  const { delivered, retried, deadLettered } = stats.totals;

  if (delivered + retried + deadLettered === 0) {
    return <Card title="Deliveries over time" description="Nothing was sent in this period." />;
  }
  return (
    <div className="grid grid-cols-1 gap-3 md:grid-cols-2 xl:grid-cols-3">
      <Card
        title="Deliveries over time"
        actions={switcher}
        className={view === "chart" ? "md:col-span-2 xl:row-span-2" : "col-span-full"}
      >
        {view === "table" ? (
          <div
            role="group"
            aria-label="Figures over time"
            tabIndex={0}
            className="overflow-x-auto rounded-lg *:overflow-visible *:min-w-max"
          >
            <Table label="Deliveries over time" columns={COLUMNS} rows={points.toReversed()} />
          </div>
        ) : (
          <>
            <div className="relative min-h-48 flex-1">
              <div className="absolute inset-0">
                <TimeChart title="Deliveries over time, by outcome" kind="bars" measures={OUTCOMES} points={points} />
              </div>
            </div>
            <ul aria-label="Outcomes" className="flex flex-wrap gap-x-5 gap-y-1 text-xs text-muted">
              {OUTCOMES.map(({ key, label, colour }) => (
                <li key={key} className="flex items-center gap-1.5">
                  <Swatch colour={colour} />
                  {label}{" "}
                  <span className="font-medium text-ink tabular-nums">
                    {formatCount(points.reduce((sum, point) => sum + (point[key] ?? 0), 0))}
                  </span>
                </li>
              ))}
            </ul>
          </>
        )}
      </Card>
      {view === "chart" &&
        [SUCCESS_RATE, LATENCY].map((measure) => (
          <Card key={measure.key} title={measure.label} className="gap-2 sm:pb-3">
            <div className="h-26">
              <TimeChart
                title={`${measure.label} over time`}
                kind="line"
                measures={[measure]}
                points={points}
                most={measure === SUCCESS_RATE ? 1 : undefined}
              />
            </div>
          </Card>
        ))}
    </div>
  );
}
