"use client";

import type { UseQueryResult } from "@tanstack/react-query";
import { Copy, FileSignature, Plus, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { accountApi, dataOf } from "@/components/api/client";
import { useRefresh, useTenantQuery } from "@/components/api/use-tenant-query";
import { ALGORITHM_NAMES } from "@/components/profiles/signature-words";
import { readProfiles, type StoredProfile } from "@/components/profiles/use-profiles";
import { ButtonLink } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { MenuItem, RowMenu } from "@/components/ui/menu";
import { QueryStates } from "@/components/ui/query-states";
import { ROW_LINK, Table, TwoLines, type Column } from "@/components/ui/table";

export const PROFILES_PATH = "/platform/profiles";

type Row = StoredProfile & { id: string };

export function usePlatformProfiles(): UseQueryResult<{ data: StoredProfile[] }> {
  return useTenantQuery(["platform-profiles"], () =>
    readProfiles(accountApi.GET("/platform/profiles", { parseAs: "arrayBuffer" })),
  );
}

function signedWith({ signature }: StoredProfile): string {
  const algorithms = [signature ?? []].flat().map(({ algorithm }) => ALGORITHM_NAMES[algorithm]);
  return [...new Set(algorithms)].join(", ") || "Unsigned";
}

export function ProfilesTab(): ReactNode {
  const query = usePlatformProfiles();
  const router = useRouter();
  const [deleting, setDeleting] = useState<string>();
  const copyPath = (name: string): string => `${PROFILES_PATH}/new?from=${name}`;
  const columns: Column<Row>[] = [
    {
      header: "Profile",
      grow: true,
      cell: ({ name, description, builtIn }) => (
        <Link href={builtIn ? copyPath(name) : `${PROFILES_PATH}/edit?name=${name}`} className={ROW_LINK}>
          <TwoLines below={description}>{name}</TwoLines>
        </Link>
      ),
    },
    { header: "Body", from: "md", muted: true, cell: ({ body }) => (body === "data" ? "The data alone" : "Envelope") },
    { header: "Signature", from: "sm", muted: true, cell: signedWith },
    {
      header: "Actions",
      actions: true,
      cell: ({ name, builtIn }) => (
        <RowMenu label={`Actions for ${name}`}>
          <MenuItem icon={Copy} onSelect={() => router.push(copyPath(name))}>
            Copy
          </MenuItem>
          {!builtIn && (
            <MenuItem icon={Trash2} danger onSelect={() => setDeleting(name)}>
              Delete
            </MenuItem>
          )}
        </RowMenu>
      ),
    },
  ];
  const add = (
    <ButtonLink variant="primary" icon={Plus} href={`${PROFILES_PATH}/new`}>
      New profile
    </ButtonLink>
  );
  return (
    <QueryStates query={query}>
      {({ data }) => {
        const rows = data.map((profile) => ({ ...profile, id: profile.name }));
        const own = rows.filter(({ builtIn }) => !builtIn);
        return (
          <div className="flex flex-col gap-8">
            <Section
              title="Your profiles"
              description="A profile says what a webhook's requests look like. Every tenant can choose yours."
              actions={own.length > 0 && add}
            >
              {own.length > 0 ? (
                <Table label="Your profiles" columns={columns} rows={own} />
              ) : (
                <EmptyState icon={FileSignature} title="No profiles of your own yet" action={add}>
                  Describe the requests that your old sender makes, and its receivers go on working unchanged.
                </EmptyState>
              )}
            </Section>
            <Section title="Built in" description="These never change. Open one to start from a copy.">
              <Table label="Built-in profiles" columns={columns} rows={rows.filter(({ builtIn }) => builtIn)} />
            </Section>
            {deleting && <DeleteDialog name={deleting} onClose={() => setDeleting(undefined)} />}
          </div>
        );
      }}
    </QueryStates>
  );
}

function DeleteDialog({ name, onClose }: { name: string; onClose: () => void }): ReactNode {
  const refresh = useRefresh();
  const params = { path: { id: name } };
  return (
    <ConfirmDialog
      title={`Delete the profile ${name}?`}
      description="This is refused while a webhook has it, or it is a tenant's default. The history still shows the requests that were sent with it."
      confirmLabel="Delete profile"
      onConfirm={() => dataOf(accountApi.DELETE("/platform/profiles/{id}", { params })).finally(refresh)}
      onClose={onClose}
    />
  );
}
