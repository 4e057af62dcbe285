"use client";

import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { useTenant } from "@/components/shell/tenant-context";
import { ButtonLink } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { QueryStates } from "@/components/ui/query-states";
import { Table } from "@/components/ui/table";
import { ROTATION_DAYS } from "@/lib/configuration/secrets/secret-age";
import { OverlapTable } from "./overlap-table";
import { RotationNotices } from "./rotation-notices";
import { SecretCard } from "./secret-card";
import { REMINDER_COLUMNS, rowOf, SECRET_COLUMNS } from "./secret-columns";
import { SecretDialogs } from "./secret-dialogs";
import { SecretsTabs } from "./secrets-tabs";
import { useSecrets, type Secret } from "./use-secrets";

export function SecretsScreen(): ReactNode {
  const query = useSecrets();
  return (
    <>
      <PageHeader title="Secrets" description="Every signing secret and auth config, with its age and who uses it." />
      <SecretsTabs />
      <RotationNotices />
      <SecretDialogs>
        <QueryStates query={query}>{({ data }) => <Sections secrets={data} />}</QueryStates>
      </SecretDialogs>
    </>
  );
}

function Sections({ secrets }: { secrets: Secret[] }): ReactNode {
  const { can, href, isPortal } = useTenant();
  const oldestFirst = secrets.toSorted((a, b) => Date.parse(a.setAt) - Date.parse(b.setAt));
  const due = oldestFirst.filter(({ rotationDue }) => rotationDue);
  const automation = secrets.find(({ kind }) => kind === "automation");
  const others = oldestFirst.filter((secret) => secret !== automation);
  const add = can("manage") && <ButtonLink href={href("/webhooks/new")}>New webhook</ButtonLink>;
  return (
    <div className="flex flex-col gap-8">
      {due.length > 0 && (
        <Section
          title="Due for rotation"
          description={`${ROTATION_DAYS} days old or more. They go on working: age never disables a secret.`}
        >
          <Table label="Due for rotation" columns={REMINDER_COLUMNS} rows={due.map(rowOf)} />
        </Section>
      )}
      {secrets.some(({ overlaps }) => overlaps.length > 0) && (
        <Section title="Running overlaps" description="Give each receiver its new secret before the old one ends.">
          <OverlapTable named secrets={secrets} />
        </Section>
      )}
      {/* Every tenant has one, but few customers have heard of its profile. */}
      {automation && !(isPortal && automation.usedBy.length === 0) && <SecretCard secret={automation} />}
      {others.length > 0 ? (
        <Section title="Signing secrets and auth configs" description="Oldest first.">
          <Table label="Secrets" columns={SECRET_COLUMNS} rows={others.map(rowOf)} />
        </Section>
      ) : (
        <EmptyState icon={KeyRound} title="No signing secrets or auth configs yet" action={add}>
          A webhook gets its signing secret when it is made. You are reminded here once one is {ROTATION_DAYS} days old.
        </EmptyState>
      )}
    </div>
  );
}
