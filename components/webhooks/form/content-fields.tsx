import { use, type ReactNode } from "react";
import { conditionsFromJson } from "@/components/filters/conditions";
import { FilterField } from "@/components/filters/filter-field";
import { TransformField } from "@/components/transforms/transform-field";
import { Fold } from "@/components/ui/fold";
import { plural } from "@/components/ui/format";
import { WebhookContext } from "../use-webhooks";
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

export function TransformFields({ form, values }: FieldsProps): ReactNode {
  const webhook = use(WebhookContext);
  // Without `manage`, the webhook has one and the form doesn't.
  const isSet = values.transform.trim() !== "" || (webhook?.hasTransform && webhook.transform === null);
  return (
    <Fold
      title="Transformation"
      summary={isSet ? "A function makes the body" : "Reshape it, or post to Slack, Teams or Discord"}
      hasError={form.hasError("transform")}
    >
      <TransformField
        value={values.transform}
        patterns={eventsOf(values.events)}
        onChange={(source) => form.setValue("transform", source, { shouldDirty: true })}
        error={form.errorOf("transform")}
        webhookId={webhook?.id}
        profile={values.profile}
      />
    </Fold>
  );
}
