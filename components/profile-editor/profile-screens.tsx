"use client";

import { SearchX } from "lucide-react";
import { useRouter, useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { accountApi, dataOf } from "@/components/api/client";
import { useApiForm } from "@/components/api/use-api-form";
import { useEditForm } from "@/components/api/use-edit-form";
import { useRefresh } from "@/components/api/use-tenant-query";
import { compileStored, readProfile, type StoredProfile } from "@/components/profiles/use-profiles";
import { ButtonLink } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { QueryStates } from "@/components/ui/query-states";
import { ProfileEditor } from "./profile-editor";
import { bodyOf, NEW_PROFILE, valuesOf } from "./profile-values";
import { PROFILES_PATH, usePlatformProfiles } from "./profiles-tab";

function Named({ name, children }: { name: string; children: (profile: StoredProfile) => ReactNode }): ReactNode {
  return (
    <QueryStates query={usePlatformProfiles()}>
      {({ data }) => {
        const profile = data.find((each) => each.name === name.trim().toLowerCase());
        if (profile) return children(profile);
        return (
          <EmptyState icon={SearchX} title="Not found" action={<ButtonLink href={PROFILES_PATH}>See all</ButtonLink>}>
            There is no such profile. It may have been deleted.
          </EmptyState>
        );
      }}
    </QueryStates>
  );
}

export function NewProfileScreen(): ReactNode {
  const from = useSearchParams().get("from");
  return from ? (
    <Named name={from}>{(original) => <NewProfile key={from} original={original} />}</Named>
  ) : (
    <NewProfile />
  );
}

export function EditProfileScreen(): ReactNode {
  return (
    <Named name={useSearchParams().get("name") ?? ""}>
      {(profile) =>
        profile.builtIn ? <NewProfile original={profile} /> : <EditProfile key={profile.name} profile={profile} />
      }
    </Named>
  );
}

function NewProfile({ original }: { original?: StoredProfile }): ReactNode {
  const router = useRouter();
  const refresh = useRefresh();
  const start = { ...valuesOf(original ? compileStored(original) : NEW_PROFILE), name: "", description: "" };
  const form = useApiForm(start, async (values) => {
    const { name } = await dataOf(accountApi.POST("/platform/profiles", { body: bodyOf(values) }));
    await refresh();
    toast.success(`Webhooks can now have the profile ${name}`);
    router.push(PROFILES_PATH);
  });
  return (
    <Section
      title={original ? `New profile, from a copy of ${original.name}` : "New profile"}
      description="Describe the request that your receivers expect. Words in braces are filled in for each one, and the { } buttons list them."
    >
      <ProfileEditor form={form} editing={false} />
    </Section>
  );
}

function EditProfile({ profile }: { profile: StoredProfile }): ReactNode {
  const refresh = useRefresh();
  const form = useEditForm(profile, {
    valuesOf: (stored) => valuesOf(compileStored(stored)),
    bodyOf,
    async save(body) {
      const params = { path: { id: profile.name } };
      const saved = await dataOf(accountApi.PATCH("/platform/profiles/{id}", { params, body, parseAs: "arrayBuffer" }));
      await refresh();
      toast.success("Profile saved");
      return readProfile(new Uint8Array(saved));
    },
  });
  return (
    <Section
      title={`The profile ${profile.name}`}
      description="Saving changes the next request of every webhook that has it, retries included."
    >
      <ProfileEditor form={form} editing />
    </Section>
  );
}
