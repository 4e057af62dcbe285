"use client";

import { Globe, Inbox } from "lucide-react";
import type { ReactNode } from "react";
import { useWatch } from "react-hook-form";
import { EgressAddresses } from "@/components/auth-configs/egress-addresses";
import { EventTypePicker } from "@/components/event-types/event-type-picker";
import { useTenant } from "@/components/shell/tenant-context";
import { Callout } from "@/components/ui/callout";
import { Checkbox, RadioCard } from "@/components/ui/choice";
import { Field, FieldGroup } from "@/components/ui/field";
import { FoldList } from "@/components/ui/fold";
import { Input } from "@/components/ui/input";
import { useLeaveWarning } from "@/components/ui/use-leave-warning";
import { AuthenticationFields } from "./authentication-fields";
import { FilterFields, TransformFields } from "./content-fields";
import { FormPreview } from "./form-preview";
import { IdentityFields } from "./identity-fields";
import { LimitFields } from "./limit-fields";
import { RetryFields } from "./retry-fields";
import { SigningFields } from "./signing-fields";
import { credentialsOf, eventsOf, type FieldsProps, type WebhookValues } from "./webhook-values";

interface WebhookFormProps extends Omit<FieldsProps, "values"> {
  buttons: ReactNode;
}

export function WebhookForm({ form, editing, buttons }: WebhookFormProps): ReactNode {
  const { can } = useTenant();
  const { register, errorOf } = form;
  const values = useWatch({ control: form.control }) as WebhookValues;
  const fields = { form, values, editing };
  const toUrl = values.destination === "url";
  useLeaveWarning(form.unsaved);

  return (
    <div className="grid grid-cols-1 items-start gap-10 xl:grid-cols-[minmax(0,6fr)_minmax(0,5fr)]">
      <form noValidate onSubmit={form.submit}>
        <fieldset disabled={!can("manage")} className="flex min-w-0 flex-col gap-5">
          <FieldGroup label="Send to" className="sm:grid sm:grid-cols-2">
            <RadioCard
              value="url"
              icon={Globe}
              label="Your receiver"
              description="A public HTTPS address"
              {...register("destination")}
            />
            <RadioCard
              value="inbox"
              icon={Inbox}
              label="A test inbox"
              description="Hosted here, with nothing to set up"
              {...register("destination")}
            />
          </FieldGroup>
          {toUrl ? (
            <>
              {" "}
              <Field
                label="URL"
                hint={!can("manage") && "Only its origin is shown to you, since the rest can be a credential."}
                error={errorOf("url")}
              >
                <Input code inputMode="url" placeholder="https://example.com/webhooks" {...register("url")} />
              </Field>
              <EgressAddresses />
            </>
          ) : (
            <InboxWarning {...fields} />
          )}
          <Field
            label="Events"
            hint="* is every event. Or list types and prefixes, such as invoice.paid, order.*"
            error={errorOf("events")}
          >
            <Input code {...register("events")} />
          </Field>
          {can("manage") && (
            <EventTypePicker
              patterns={eventsOf(values.events)}
              onChange={(patterns) => form.setValue("events", patterns.join(", "), { shouldDirty: true })}
            />
          )}
          <Field label="Description" optional error={errorOf("description")}>
            <Input placeholder="What this webhook is for" autoComplete="off" {...register("description")} />
          </Field>
          <FoldList>
            <FilterFields {...fields} />
            <TransformFields {...fields} />
            <SigningFields {...fields} />
            {toUrl && <AuthenticationFields {...fields} />}
            <RetryFields {...fields} />
            <LimitFields {...fields} />
            <IdentityFields {...fields} />
          </FoldList>
          {form.failure && <Callout tone="danger">{form.failure}</Callout>}
          {can("manage") && <div className="flex gap-2">{buttons}</div>}
        </fieldset>
      </form>
      <FormPreview values={values} />
    </div>
  );
}

/** What saving would remove, now that the webhook sends to a test inbox. */
function InboxWarning({ form, values }: FieldsProps): ReactNode {
  const credentials = credentialsOf(values);
  const url = values.url.trim() || form.formState.defaultValues?.url;
  return (
    <>
      {url && <Callout tone="warning">Saving drops the URL {url}, and nothing is sent to it.</Callout>}
      {credentials && (
        <FieldGroup label="A test inbox takes no auth configs or headers" error={form.errorOf("dropCredentials")}>
          <Checkbox
            label={`Remove ${credentials} from this webhook`}
            description={values.headers.length > 0 && "A header's value can't be brought back."}
            {...form.register("dropCredentials")}
          />
        </FieldGroup>
      )}
    </>
  );
}
