"use client";

import { useState, type ReactNode } from "react";
import { useTenant } from "@/components/shell/tenant-context";
import { Field, FieldGroup } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { Segmented } from "@/components/ui/segmented";
import { ConditionRows } from "./condition-rows";
import { conditionsFromJson, conditionsToJson, type Condition } from "./conditions";
import { PassCount } from "./pass-count";

const VIEWS = [
  { value: "conditions", label: "Conditions" },
  { value: "json", label: "JSON" },
] as const;

interface FilterFieldProps {
  /** JSON text, or empty for none. */
  value: string;
  onChange: (json: string) => void;
  error: string | undefined;
  /** The webhook's subscriptions. */
  patterns: string[];
}

export function FilterField({ value, onChange, error, patterns }: FilterFieldProps): ReactNode {
  const { can } = useTenant();
  // Rows hold more than their JSON does, such as a blank one. They give way when the JSON changes otherwise.
  const [typed, setTyped] = useState<{ json: string; conditions: Condition[] }>();
  const conditions = typed?.json === value ? typed.conditions : conditionsFromJson(value);
  const [view, setView] = useState<"conditions" | "json">("conditions");
  if (!conditions && view !== "json") setView("json");

  function changeConditions(next: Condition[]): void {
    const json = conditionsToJson(next);
    setTyped({ json, conditions: next });
    onChange(json);
  }

  return (
    <>
      <div className="flex min-h-7 items-center justify-between gap-3">
        <p className="text-sm text-muted">An event that fails the filter is skipped.</p>
        {conditions && <Segmented label="Edit the filter as" value={view} options={VIEWS} onChange={setView} />}
      </div>
      {conditions && view === "conditions" ? (
        <FieldGroup
          label="Send only if all of these hold"
          hint={conditions.length > 0 && 'Put digits that are text in quotes, as in "1042".'}
          error={error}
        >
          <ConditionRows conditions={conditions} onChange={changeConditions} patterns={patterns} />
        </FieldGroup>
      ) : (
        <Field
          label="Filter as JSON"
          hint="With $eq, $ne, $gt, $gte, $lt, $lte, $in, $nin, $exists, $and, $or and $not."
          error={error}
        >
          <Textarea
            code
            rows={5}
            placeholder='{"data.amount": {"$gte": 100}}'
            value={value}
            onChange={(event) => onChange(event.target.value)}
          />
        </Field>
      )}
      {can("manage") && value.trim() !== "" && <PassCount filter={value} patterns={patterns} shownError={error} />}
    </>
  );
}
