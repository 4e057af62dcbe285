import type { ReactNode } from "react";
import { useApiKeys } from "@/components/api-keys/use-api-keys";
import { useTenant } from "@/components/shell/tenant-context";
import { Switch } from "@/components/ui/choice";
import { Field } from "@/components/ui/field";
import { Fold } from "@/components/ui/fold";
import { Input, Select } from "@/components/ui/input";
import type { FieldsProps } from "./webhook-values";

export function IdentityFields({ form, values, editing }: FieldsProps): ReactNode {
  const { register, errorOf } = form;
  const { can } = useTenant();
  return (
    <Fold
      title="Code and scope"
      summary={values.code || (!editing && "Generated code")}
      hasError={form.hasError("code", "apiKeyId")}
    >
      <Field
        label="Code"
        optional={!editing}
        hint="A publisher names it to send to this webhook alone. Letters, digits, _ and -."
        error={errorOf("code")}
      >
        <Input code placeholder="billing-prod" {...register("code")} />
      </Field>
      {can("api-keys") && <ApiKeyField form={form} chosen={values.apiKeyId} />}
      {!editing && (
        <Switch
          label="Start paused"
          description="Deliveries wait while you install the secret, and go when you resume."
          {...register("paused")}
        />
      )}
    </Fold>
  );
}

function ApiKeyField({ form, chosen }: Pick<FieldsProps, "form"> & { chosen: string }): ReactNode {
  const keys = useApiKeys().data?.data.filter((key) => !key.revokedAt || key.id === chosen) ?? [];
  return (
    <Field
      label="Only events of API key"
      hint="Receive only the events that one key caused."
      error={form.errorOf("apiKeyId")}
    >
      <Select value={chosen} onChange={(event) => form.setValue("apiKeyId", event.target.value)}>
        <option value="">Any key</option>
        {chosen && !keys.some(({ id }) => id === chosen) && <option>{chosen}</option>}
        {keys.map((key) => (
          <option key={key.id} value={key.id}>
            {key.name} ({key.revokedAt ? "revoked" : `${key.prefix}…`})
          </option>
        ))}
      </Select>
    </Field>
  );
}
