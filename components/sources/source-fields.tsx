"use client";

import { Fragment, type ReactNode } from "react";
import { Controller, useWatch } from "react-hook-form";
import type { ApiForm } from "@/components/api/use-api-form";
import { Checkbox, RadioCard } from "@/components/ui/choice";
import { Field, FieldGroup } from "@/components/ui/field";
import { Fold, FoldList } from "@/components/ui/fold";
import { Input, PasswordInput, Select, Textarea } from "@/components/ui/input";
import { useWebhooks } from "@/components/webhooks/use-webhooks";
import { PROVIDERS, type Source } from "./providers";
import type { SourceValues } from "./source-values";

/** Of `source`, or of a new one. */
export function SourceFields({ form, source }: { form: ApiForm<SourceValues>; source?: Source }): ReactNode {
  const [adapter, allowed] = useWatch({ control: form.control, name: ["adapter", "allowedSourceIps"] });
  const provider = PROVIDERS[adapter];
  return (
    <>
      {!source && (
        <FieldGroup label="Provider" className="grid sm:grid-cols-2">
          {Object.entries(PROVIDERS).map(([value, { label, summary, icon }]) => (
            <RadioCard
              key={value}
              label={label}
              description={summary}
              icon={icon}
              value={value}
              {...form.register("adapter")}
            />
          ))}
        </FieldGroup>
      )}
      <Field label="Name" optional={!source} error={form.errorOf("name")}>
        <Input placeholder={provider.label} autoComplete="off" {...form.register("name")} />
      </Field>
      {provider.credentials.map(({ name, label, hint, visible, optional }) => {
        const Control = visible ? Input : PasswordInput;
        const isSet = source?.credentialNames.includes(name);
        return (
          <Fragment key={name}>
            <Field
              label={label}
              optional={optional}
              hint={isSet ? "Leave it empty to keep the current one." : hint}
              error={form.errorOf(`credentials.${name}`)}
            >
              <Control code={visible} {...form.register(`credentials.${name}`)} />
            </Field>
            {optional && isSet && (
              <Checkbox label={`Remove the current ${label.toLowerCase()}`} {...form.register(`removed.${name}`)} />
            )}
          </Fragment>
        );
      })}
      {adapter === "signed" && <PluginWebhookField form={form} />}
      <FoldList>
        <Fold
          title="Allow-list"
          summary={allowed.trim() ? "Listed addresses only" : "Any address"}
          defaultOpen={allowed !== ""}
          hasError={form.hasError("allowedSourceIps")}
        >
          <Field
            label="Allowed addresses"
            hint="Addresses or ranges, one to a line. Any other sender is refused. Empty admits all."
            error={form.errorOf("allowedSourceIps")}
          >
            <Textarea code rows={3} placeholder="203.0.113.0/24" {...form.register("allowedSourceIps")} />
          </Field>
        </Fold>
      </FoldList>
    </>
  );
}

function PluginWebhookField({ form }: { form: ApiForm<SourceValues> }): ReactNode {
  const webhooks = useWebhooks();
  const plugins = webhooks.data?.data.filter(({ profile }) => profile === "plugin");
  const hint =
    plugins?.length === 0
      ? "No webhook has the plugin profile yet. Make one under Webhooks first."
      : "The source accepts this webhook's secrets, and sends it none of its own events.";
  return (
    <Field label="Plugin webhook" hint={hint} error={form.errorOf("webhookId") ?? webhooks.error?.message}>
      {/* Controlled, since the options arrive after the value. */}
      <Controller
        control={form.control}
        name="webhookId"
        render={({ field }) => (
          <Select {...field}>
            <option value="" disabled>
              Choose a webhook
            </option>
            {plugins && field.value && !plugins.some(({ id }) => id === field.value) && (
              <option value={field.value}>A deleted webhook</option>
            )}
            {plugins?.map(({ id, code }) => (
              <option key={id} value={id}>
                {code}
              </option>
            ))}
          </Select>
        )}
      />
    </Field>
  );
}
