"use client";

import { ShieldCheck, ShieldOff } from "lucide-react";
import { usePathname } from "next/navigation";
import { useState, type ComponentProps, type ReactNode } from "react";
import { toast } from "sonner";
import { accountApi, dataOf, type Schemas } from "@/components/api/client";
import { useApiForm } from "@/components/api/use-api-form";
import { useRefresh } from "@/components/api/use-tenant-query";
import { Badge } from "@/components/ui/badge";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Dialog, DialogBody, DialogFooter } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { PasswordInput } from "@/components/ui/input";
import { ABOUT_RECOVERY_CODES, RecoveryCodes } from "./recovery-codes";

export function SecondFactorCard({ secondFactor, secondFactorRequired }: Schemas["MySignIn"]): ReactNode {
  const [here, refresh] = [usePathname(), useRefresh()];
  const [dialog, setDialog] = useState<"renew" | "remove">();
  const [codes, setCodes] = useState<string[]>();
  const close = (): void => setDialog(undefined);
  const state = (
    <Badge tone={secondFactor ? "success" : "neutral"} icon={secondFactor ? ShieldCheck : ShieldOff}>
      {secondFactor ? "On" : "Off"}
    </Badge>
  );
  return (
    <Card
      title="Second factor"
      description="A code from an authenticator app, asked for after your password."
      actions={state}
      className="max-w-2xl"
    >
      {secondFactor ? (
        <div className="flex flex-wrap items-center gap-2">
          <p className="flex-1 basis-40 text-sm">Recovery codes left: {secondFactor.recoveryCodesLeft}</p>
          <Button onClick={() => setDialog("renew")}>Renew recovery codes</Button>
          <Button onClick={() => setDialog("remove")}>Turn off</Button>
        </div>
      ) : (
        <ButtonLink href={`/second-factor?next=${encodeURIComponent(here)}`} className="self-start">
          Set up a second factor
        </ButtonLink>
      )}
      {dialog === "renew" && (
        <PasswordDialog
          title="Renew your recovery codes?"
          description="You get 10 new ones, and those that you have stop working."
          submitLabel="Renew"
          onClose={close}
          onSubmit={async (body) => {
            setCodes((await dataOf(accountApi.POST("/me/second-factor/recovery-codes", { body }))).recoveryCodes);
            close();
            await refresh();
          }}
        />
      )}
      {dialog === "remove" && (
        <PasswordDialog
          title="Turn off your second factor?"
          description={`Its codes stop working, and other browsers are signed out. ${
            secondFactorRequired
              ? "The operator requires one, so set up another next."
              : "Your password will be enough."
          }`}
          submitLabel="Turn off"
          variant="danger"
          onClose={close}
          onSubmit={async (body) => {
            await dataOf(accountApi.POST("/me/second-factor/remove", { body }));
            close();
            toast.success("Second factor turned off");
            await refresh();
          }}
        />
      )}
      {codes && (
        <Dialog title="Save your recovery codes" description={ABOUT_RECOVERY_CODES}>
          <DialogBody>
            <RecoveryCodes codes={codes} />
          </DialogBody>
          <DialogFooter>
            <Button variant="primary" onClick={() => setCodes(undefined)}>
              I have saved them
            </Button>
          </DialogFooter>
        </Dialog>
      )}
    </Card>
  );
}

interface PasswordDialogProps extends Omit<ComponentProps<typeof FormDialog>, "form" | "children"> {
  onSubmit: (body: { currentPassword: string }) => Promise<void>;
}

function PasswordDialog({ onSubmit, ...dialog }: PasswordDialogProps): ReactNode {
  const form = useApiForm({ currentPassword: "" }, onSubmit);
  return (
    <FormDialog {...dialog} form={form}>
      <Field label="Current password" error={form.errorOf("currentPassword")}>
        <PasswordInput autoComplete="current-password" {...form.register("currentPassword")} />
      </Field>
    </FormDialog>
  );
}
