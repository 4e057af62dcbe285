"use client";

import type { ReactNode } from "react";
import { Area, Bar, CartesianGrid, ComposedChart, Tooltip, XAxis, YAxis } from "recharts";
import type { Measure, Point } from "./series";
import { Swatch } from "./swatch";

interface TimeChartProps {
  title: string;
  kind: "bars" | "line";
  measures: readonly Measure[];
  points: Point[];
  /** The top of the scale, where it is fixed. */
  most?: number;
}

const AXIS = { axisLine: false, tickLine: false, tick: { fill: "var(--color-muted)", fontSize: 12 } };
const compact = new Intl.NumberFormat("en", { notation: "compact" });

export function TimeChart({ title, kind, measures, points, most }: TimeChartProps): ReactNode {
  const byId = new Map(points.map((point) => [point.id, point]));
  // Several bars may share a date, which is named once.
  const ticks = points.filter((point, index) => point.tick !== points[index - 1]?.tick).map(({ id }) => id);
  const formatValue = (value: number): string =>
    kind === "bars" ? compact.format(value) : (measures[0]?.format(value) ?? "");
  return (
    <ComposedChart
      responsive
      aria-label={title}
      data={points}
      barCategoryGap="16%"
      margin={{ top: 10, right: 4, bottom: 0, left: 0 }}
      className="size-full tabular-nums [&_*:not(:focus-visible)]:outline-none"
    >
      <CartesianGrid vertical={false} stroke="var(--color-line)" />
      <XAxis
        {...AXIS}
        dataKey="id"
        ticks={ticks}
        tickFormatter={(id: string) => byId.get(id)?.tick ?? ""}
        interval="equidistantPreserveStart"
        minTickGap={28}
        height={26}
        tickMargin={7}
      />
      <YAxis
        {...AXIS}
        width="auto"
        tickCount={kind === "bars" ? 5 : 3}
        allowDecimals={most !== undefined}
        domain={[0, most ?? "auto"]}
        tickFormatter={formatValue}
      />
      <Tooltip
        filterNull={false}
        isAnimationActive={false}
        cursor={{ stroke: "var(--color-line-strong)" }}
        content={({ label }) => <Reading point={byId.get(String(label))} measures={measures} />}
      />
      {measures.map(({ key, colour }) =>
        kind === "bars" ? (
          <Bar key={key} dataKey={key} stackId="outcomes" fill={colour} isAnimationActive={false} />
        ) : (
          <Area
            key={key}
            dataKey={key}
            stroke={colour}
            strokeWidth={1.5}
            fill={colour}
            fillOpacity={0.08}
            // Without a dot, a lone value between empty hours wouldn't show.
            dot={{ r: 1.5, fill: colour, fillOpacity: 1, strokeWidth: 1 }}
            activeDot={{ r: 4, stroke: "var(--color-surface)" }}
            isAnimationActive={false}
          />
        ),
      )}
    </ComposedChart>
  );
}

function Reading({ point, measures }: { point: Point | undefined; measures: readonly Measure[] }): ReactNode {
  if (!point) return null;
  return (
    <div role="status" className="space-y-1 rounded-lg border bg-raised px-3 py-2 text-xs whitespace-nowrap shadow-lg">
      <p className="font-medium">{point.label}</p>
      {measures.map(({ key, label, colour, format }) => (
        <p key={key} className="flex items-center gap-1.5 text-muted">
          <Swatch colour={colour} />
          {label}
          <span className="ml-auto pl-4 font-medium text-ink">{format(point[key])}</span>
        </p>
      ))}
    </div>
  );
}
