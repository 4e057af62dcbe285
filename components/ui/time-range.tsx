"use client";

import { CalendarDays } from "lucide-react";
import { Popover } from "radix-ui";
import type { ReactNode } from "react";
import { Button } from "./button";
import { Field } from "./field";
import { formatShortTime } from "./format";
import { Input } from "./input";
import { useNow } from "./use-now";

interface Range {
  from: Date | null;
  to: Date | null;
}

export const TIME_PRESETS = [
  { label: "Last hour", hours: 1 },
  { label: "Last 24 hours", hours: 24 },
  { label: "Last 7 days", hours: 7 * 24 },
];

const PRESET = "flex h-8 w-full items-center justify-between rounded-md px-2 text-sm -outline-offset-2 hover:bg-hover";

function describe({ from, to }: Range): string {
  if (from && to) return `${formatShortTime(from)} – ${formatShortTime(to)}`;
  return from ? `Since ${formatShortTime(from)}` : to ? `Before ${formatShortTime(to)}` : "Any time";
}

/** The local wall-clock time, as a `datetime-local` input wants it. */
function toInput(date: Date | null): string {
  return date ? new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16) : "";
}

interface TimeRangeProps {
  range: Range;
  onChange: (range: Range) => void;
}

/** A preset becomes the absolute time that it shows, so a shared link means the same tomorrow. */
export function TimeRange(props: TimeRangeProps): ReactNode {
  return (
    <Popover.Root>
      <Popover.Trigger asChild>
        <Button icon={CalendarDays} className="justify-start overflow-hidden bg-surface font-normal">
          {describe(props.range)}
        </Button>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label="Time range"
          align="start"
          sideOffset={6}
          collisionPadding={8}
          className="z-50 w-72 animate-fade rounded-lg border bg-raised shadow-lg outline-none"
        >
          <Choices {...props} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

function Choices({ range, onChange }: TimeRangeProps): ReactNode {
  const now = useNow();
  return (
    <>
      <div className="p-1">
        <Popover.Close className={PRESET} onClick={() => onChange({ from: null, to: null })}>
          Any time
        </Popover.Close>
        {TIME_PRESETS.map(({ label, hours }) => {
          const from = new Date(now - hours * 3_600_000);
          return (
            <Popover.Close key={label} className={PRESET} onClick={() => onChange({ from, to: null })}>
              {label} <span className="text-xs text-muted">since {formatShortTime(from)}</span>
            </Popover.Close>
          );
        })}
      </div>
      <div className="flex flex-col gap-3 border-t p-3">
        {(["from", "to"] as const).map((end) => (
          <Field key={end} label={end === "from" ? "From" : "Before"}>
            <Input
              type="datetime-local"
              min="2000-01-01T00:00"
              max="2999-12-31T23:59"
              defaultValue={toInput(range[end])}
              onChange={({ target }) =>
                target.validity.valid && onChange({ ...range, [end]: target.value ? new Date(target.value) : null })
              }
            />
          </Field>
        ))}
      </div>
    </>
  );
}
