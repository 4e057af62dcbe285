import { parseAsStringLiteral, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { Segmented } from "@/components/ui/segmented";

const PERIODS = [
  { value: "24h", label: "24 hours" },
  { value: "7d", label: "7 days" },
  { value: "30d", label: "30 days" },
] as const;
const PERIOD = parseAsStringLiteral(PERIODS.map(({ value }) => value)).withDefault("24h");

function viewersTimeZone(): string | undefined {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  // What a browser says when it can't name the system's zone.
  return timeZone === "Etc/Unknown" ? undefined : timeZone;
}

interface Period {
  /** As the API takes it. */
  query: { period: (typeof PERIODS)[number]["value"]; timeZone: string | undefined };
  picker: ReactNode;
}

/** The period that an overview shows, which lives in the address. */
export function usePeriod(): Period {
  const [period, setPeriod] = useQueryState("period", PERIOD);
  return {
    query: { period, timeZone: viewersTimeZone() },
    picker: <Segmented label="Period" value={period} options={PERIODS} onChange={(next) => void setPeriod(next)} />,
  };
}
