"use client";

import { useSyncExternalStore, type ComponentProps, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";

interface AccountFormProps {
  form: { submit: ComponentProps<"form">["onSubmit"]; busy: boolean; failure?: string };
  submitLabel: string;
  children?: ReactNode;
}

const never = (): (() => void) => () => {};

/** Until its script runs it can't be submitted: the browser would put the password in the address. */
export function AccountForm({ form, submitLabel, children }: AccountFormProps): ReactNode {
  const ready = useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
  return (
    <form noValidate onSubmit={form.submit}>
      <fieldset disabled={!ready} className="flex min-w-0 flex-col gap-4">
        {children}
        {form.failure && <Callout tone="danger">{form.failure}</Callout>}
        <Button type="submit" variant="primary" size="lg" className="mt-1" busy={form.busy}>
          {submitLabel}
        </Button>
      </fieldset>
    </form>
  );
}
