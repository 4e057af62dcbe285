"use client";

import type { ReactNode } from "react";
import { useWatch } from "react-hook-form";
import { toast } from "sonner";
import { accountApi, dataOf, type Schemas } from "@/components/api/client";
import { useEditForm } from "@/components/api/use-edit-form";
import { useRefresh, useTenantQuery } from "@/components/api/use-tenant-query";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Card } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { QueryStates } from "@/components/ui/query-states";
import { useLeaveWarning } from "@/components/ui/use-leave-warning";
import { parseColor } from "@/lib/accounts/branding/branding-rules";
import { LogoField } from "./logo-field";
import { PortalPreview } from "./portal-preview";

/** The accent in globals.css, which a portal has until another is set. */
const USUAL_ACCENT = "#5048e5";

type Branding = Schemas["EditableBranding"];

/** The logo is the stored one's address, the data URL of a new one, or empty. */
type Values = Record<"name" | "accentColor" | "logo", string>;

function valuesOf({ name, accentColor, logoUrl }: Branding): Values {
  return { name: name ?? "", accentColor: accentColor ?? "", logo: logoUrl ?? "" };
}

export function BrandingTab(): ReactNode {
  const branding = useTenantQuery(["branding"], () => dataOf(accountApi.GET("/platform/branding")));
  return <QueryStates query={branding}>{(stored) => <BrandingForm stored={stored} />}</QueryStates>;
}

function BrandingForm({ stored }: { stored: Branding }): ReactNode {
  const refresh = useRefresh();
  const form = useEditForm(stored, {
    valuesOf,
    bodyOf: (values) => ({ ...values, logo: values.logo || null }),
    describe: (field, { logoUrl }) => (field === "logo" && logoUrl ? "another image" : undefined),
    async save(body) {
      const saved = await dataOf(accountApi.PATCH("/platform/branding", { body }));
      await refresh();
      toast.success("Branding saved");
      return saved;
    },
  });
  useLeaveWarning(form.unsaved);
  const { register, errorOf } = form;
  const [name, typedColor, logo] = useWatch({ control: form.control, name: ["name", "accentColor", "logo"] });
  const accentColor = parseColor(typedColor) ?? USUAL_ACCENT;

  function set(field: keyof Values, value: string): void {
    form.clearErrors(field);
    form.setValue(field, value);
  }

  return (
    <div className="grid items-start gap-6 lg:grid-cols-[24rem_1fr]">
      <Card title="Portal branding" description="What your customers see in every tenant's portal.">
        <form noValidate onSubmit={form.submit} className="flex flex-col gap-4">
          <Field label="Name" hint="Leave it empty if the logo spells it." error={errorOf("name")}>
            <Input autoComplete="off" placeholder="Your product" {...register("name")} />
          </Field>
          <LogoField
            logo={logo}
            error={errorOf("logo")}
            onChange={(chosen) => set("logo", chosen)}
            onRefuse={(message) => form.setError("logo", { message })}
          />
          <Field
            label="Accent colour"
            hint="Where it would be hard to read, a lighter or darker shade is used."
            error={errorOf("accentColor")}
          >
            <div className="flex gap-2">
              <Input code placeholder={USUAL_ACCENT} {...register("accentColor")} />
              <input
                type="color"
                aria-label="Pick a colour"
                value={accentColor}
                onChange={(event) => set("accentColor", event.target.value)}
                className="h-9 w-12 shrink-0 cursor-pointer rounded-md border border-line-strong p-1 shadow-xs"
              />
            </div>
          </Field>
          {form.failure && <Callout tone="danger">{form.failure}</Callout>}
          <Button type="submit" variant="primary" busy={form.busy} className="self-start">
            Save changes
          </Button>
        </form>
      </Card>
      <PortalPreview name={name.trim() || null} logoUrl={logo || null} accentColor={accentColor} />
    </div>
  );
}
