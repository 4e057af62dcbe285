import { Plus, X } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useFieldArray } from "react-hook-form";
import { NewAuthConfigDialog } from "@/components/auth-configs/auth-config-dialog";
import { PemInput } from "@/components/auth-configs/pem-input";
import { AUTH_TYPES, describeLocation, useAuthConfigs } from "@/components/auth-configs/use-auth-configs";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/choice";
import { Field, FieldGroup } from "@/components/ui/field";
import { Fold } from "@/components/ui/fold";
import { Input } from "@/components/ui/input";
import { QueryStates } from "@/components/ui/query-states";
import { Skeleton } from "@/components/ui/skeleton";
import { credentialsOf, type FieldsProps } from "./webhook-values";

export function AuthenticationFields(props: FieldsProps): ReactNode {
  const { form, values } = props;
  const parts = [credentialsOf(values), values.caCertificate.trim() && "CA certificate"];
  return (
    <Fold
      title="Authentication and headers"
      summary={parts.filter(Boolean).join(", ") || "None"}
      hasError={form.hasError("authConfigIds", "headers", "caCertificate")}
    >
      <AuthConfigChoices {...props} />
      <HeaderRows {...props} />
      <Field
        label="Receiver's CA certificate"
        optional
        hint="For a receiver whose certificate comes from a private authority, in PEM. It is trusted for this webhook's URL alone, in place of the public authorities."
        error={form.errorOf("caCertificate")}
      >
        <PemInput {...form.register("caCertificate")} />
      </Field>
    </Fold>
  );
}

function AuthConfigChoices({ form, values: { authConfigIds: chosen } }: FieldsProps): ReactNode {
  const configs = useAuthConfigs();
  const [adding, setAdding] = useState(false);
  const choose = (id: string, on: boolean): void =>
    form.setValue("authConfigIds", on ? [...chosen, id] : chosen.filter((other) => other !== id));
  return (
    <FieldGroup label="Auth configs" error={form.errorOf("authConfigIds")}>
      <QueryStates query={configs} loading={<Skeleton className="w-40" />}>
        {({ data }) =>
          data.map((config) => (
            <Checkbox
              key={config.id}
              label={config.name}
              description={`${AUTH_TYPES[config.type].label} in the ${describeLocation(config)}`}
              checked={chosen.includes(config.id)}
              onChange={(event) => choose(config.id, event.target.checked)}
            />
          ))
        }
      </QueryStates>
      <Button size="sm" icon={Plus} className="self-start" onClick={() => setAdding(true)}>
        New auth config
      </Button>
      {adding && <NewAuthConfigDialog onMade={(id) => choose(id, true)} onClose={() => setAdding(false)} />}
    </FieldGroup>
  );
}

function HeaderRows({ form }: FieldsProps): ReactNode {
  const { fields, append, remove } = useFieldArray({ control: form.control, name: "headers" });
  return (
    <FieldGroup
      label="Extra headers"
      hint="Their values are kept like secrets, and never shown again."
      error={form.errorOf("headers")}
    >
      {fields.map((row, index) => (
        <div key={row.id} className="flex items-center gap-2">
          <Input
            code
            aria-label={`Header ${index + 1} name`}
            placeholder="X-Environment"
            readOnly={row.stored}
            {...form.register(`headers.${index}.name`)}
          />
          <Input
            code
            aria-label={`Header ${index + 1} value`}
            placeholder={row.stored ? "Unchanged" : "production"}
            {...form.register(`headers.${index}.value`)}
          />
          <Button
            variant="ghost"
            size="icon"
            icon={X}
            aria-label={`Remove header ${index + 1}`}
            onClick={() => remove(index)}
          />
        </div>
      ))}
      <Button
        size="sm"
        icon={Plus}
        className="self-start"
        onClick={() => append({ name: "", value: "", stored: false })}
      >
        Add header
      </Button>
    </FieldGroup>
  );
}
