import { useEffect, useState, type ReactNode } from "react";
import { useWatch, type Path } from "react-hook-form";
import { isSame } from "@/components/api/merge-values";
import type { ApiForm } from "@/components/api/use-api-form";
import { sampleEventFor } from "@/components/events/sample-event";
import { useTenant } from "@/components/shell/tenant-context";
import { Button, ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Field } from "@/components/ui/field";
import { FoldList } from "@/components/ui/fold";
import { Input } from "@/components/ui/input";
import { useLeaveWarning } from "@/components/ui/use-leave-warning";
import { RequestPreview } from "@/components/webhooks/form/request-preview";
import { compileProfile, isInEnvelope, isInHeaders, type Profile } from "@/lib/wire/profiles/profile";
import { CaptureCheck } from "./capture-check";
import { readValues, type ProfileValues } from "./profile-values";
import { PROFILES_PATH } from "./profiles-tab";
import { BodyFields, HeaderFields } from "./request-fields";
import { DeliveryFields, SecretFields } from "./rule-fields";
import { SignatureFields } from "./signature-fields";

/** What a signature covers that a receiver couldn't know. */
function signedButUnsent(profile: Profile): string[] {
  const signed = new Set(profile.signatures.flatMap(({ content }) => content.names));
  return [...signed].filter(
    (name) => !["body", "url", "brand"].includes(name) && !isInHeaders(profile, name) && !isInEnvelope(profile, name),
  );
}

export function ProfileEditor({ form, editing }: { form: ApiForm<ProfileValues>; editing: boolean }): ReactNode {
  const { brand, apiVersion } = useTenant();
  const values = useWatch({ control: form.control }) as ProfileValues;
  const { definition, problems } = readValues(values);
  const isValid = Object.keys(problems).length === 0;
  const [previewed, setPreviewed] = useState(definition);
  if (isValid && !isSame(definition, previewed)) setPreviewed(definition);
  const profile = compileProfile(previewed);
  const unsent = signedButUnsent(profile);
  const problemOf = (path: string): string | undefined => problems[path] ?? form.errorOf(path as Path<ProfileValues>);
  const fields = { form, values, problemOf };
  useLeaveWarning(form.unsaved);
  // One field can mend another, whose refusal would otherwise stay until the next save.
  const { clearErrors } = form;
  useEffect(() => {
    if (isValid) clearErrors();
  }, [isValid, clearErrors]);

  return (
    <div className="grid grid-cols-1 items-start gap-10 xl:grid-cols-[minmax(0,6fr)_minmax(0,5fr)]">
      <form noValidate onSubmit={form.submit} className="flex min-w-0 flex-col gap-5">
        {!editing && (
          <Field label="Name" hint="Webhooks choose it by this, so it never changes." error={problemOf("name")}>
            <Input code placeholder="legacy" {...form.register("name")} />
          </Field>
        )}
        <Field
          label="Description"
          optional
          hint="Shown to whoever chooses a webhook's profile."
          error={problemOf("description")}
        >
          <Input autoComplete="off" {...form.register("description")} />
        </Field>
        <BodyFields {...fields} />
        <HeaderFields {...fields} />
        <SignatureFields {...fields} />
        {unsent.length > 0 && (
          <Callout tone="warning">
            The signature covers {unsent.map((name) => `{${name}}`).join(" and ")}, which the request doesn&apos;t
            carry. Add a header for it, or no receiver can verify.
          </Callout>
        )}
        <FoldList>
          <SecretFields {...fields} />
          <DeliveryFields {...fields} />
        </FoldList>
        {form.failure && <Callout tone="danger">{form.failure}</Callout>}
        <div className="flex gap-2">
          <Button type="submit" variant="primary" busy={form.busy}>
            {editing ? "Save changes" : "Create profile"}
          </Button>
          <ButtonLink href={PROFILES_PATH}>{editing ? "Back to profiles" : "Cancel"}</ButtonLink>
        </div>
      </form>
      <div className="flex min-w-0 flex-col gap-8">
        <RequestPreview
          url="https://example.com/webhooks"
          description={isValid ? undefined : "As it was before the fields that need mending."}
          sample={sampleEventFor([])}
          {...{ profile, brand, apiVersion }}
        />
        {values.signature.length > 0 && <CaptureCheck form={form} values={values} />}
      </div>
    </div>
  );
}
