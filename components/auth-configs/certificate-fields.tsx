"use client";

import type { ReactNode } from "react";
import type { UseFormRegisterReturn } from "react-hook-form";
import { Field } from "@/components/ui/field";
import { PemInput } from "./pem-input";

type Name = "certificate" | "privateKey";

interface CertificateFieldsProps {
  form: { register(name: Name): UseFormRegisterReturn; errorOf(name: Name): string | undefined };
  keepsKey: boolean;
}

export function CertificateFields({ form, keepsKey }: CertificateFieldsProps): ReactNode {
  return (
    <>
      <Field label="Certificate" hint="In PEM, with any intermediate certificates." error={form.errorOf("certificate")}>
        <PemInput {...form.register("certificate")} />
      </Field>
      <Field
        label="Private key"
        hint={`In PEM, with no passphrase.${keepsKey ? " Leave it blank to keep the current one." : ""}`}
        error={form.errorOf("privateKey")}
      >
        <PemInput holds="PRIVATE KEY" {...form.register("privateKey")} />
      </Field>
    </>
  );
}
