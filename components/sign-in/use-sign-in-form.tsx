import { useState, type ReactNode } from "react";
import { fieldError } from "@/components/api/api-error";
import { useApiForm, type ApiForm } from "@/components/api/use-api-form";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { SIGN_IN_REFUSALS } from "@/lib/accounts/sessions/refusals";
import { needsCode } from "./session";

type Credentials = Record<"email" | "password" | "code", string>;

/** A form that gains a field for the second factor once the server asks for it, and then sends everything again. */
export function useSignInForm(signIn: (values: Credentials) => Promise<void>): {
  form: ApiForm<Credentials>;
  codeField: ReactNode;
} {
  const [asksForCode, setAsksForCode] = useState(false);
  const form = useApiForm({ email: "", password: "", code: "" }, (values) =>
    signIn(values).catch((error: unknown) => {
      if (!needsCode(error)) throw error;
      if (asksForCode) throw fieldError("code", SIGN_IN_REFUSALS.code_required);
      setAsksForCode(true);
    }),
  );
  const codeField = asksForCode && (
    <Field label="Code" hint="From your authenticator app, or a recovery code." error={form.errorOf("code")}>
      <Input code autoFocus autoComplete="one-time-code" {...form.register("code")} />
    </Field>
  );
  return { form, codeField };
}
