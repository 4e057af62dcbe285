import type { ReactNode } from "react";
import { conditionsFromJson } from "@/components/filters/conditions";
import { FilterField } from "@/components/filters/filter-field";
import { Fold } from "@/components/ui/fold";
import { plural } from "@/components/ui/format";
import { eventsOf, type FieldsProps } from "./webhook-values";

function describeFilter(json: string): string {
  const count = conditionsFromJson(json)?.length;
  return count === undefined ? "Written in JSON" : count === 0 ? "None" : plural(count, "condition");
}

export function FilterFields({ form, values }: FieldsProps): ReactNode {
  return (
    <Fold title="Filter" summary={describeFilter(values.filter)} hasError={form.hasError("filter")}>
      <FilterField
        value={values.filter}
        onChange={(json) => {
          form.setValue("filter", json, { shouldDirty: true });
          form.clearErrors("filter");
        }}
        error={form.errorOf("filter")}
        patterns={eventsOf(values.events)}
      />
    </Fold>
  );
}
