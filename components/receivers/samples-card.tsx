import { parseAsString, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { dataOf } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { useProfiles } from "@/components/profiles/use-profiles";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { QueryStates } from "@/components/ui/query-states";
import { Segmented } from "@/components/ui/segmented";
import type { Webhook } from "@/components/webhooks/use-webhooks";
import { VerifyCard } from "./verify-card";

export function SamplesCard({ webhook: { id, profile, brand } }: { webhook: Webhook }): ReactNode {
  const [language, setLanguage] = useQueryState("language", parseAsString.withDefault("node"));
  const known = useProfiles().get(profile);
  const query = useTenantQuery(["samples", id, profile, brand], (api) =>
    dataOf(api.GET("/webhooks/{id}/samples", { params: { path: { id } } })),
  );
  return (
    <QueryStates query={query}>
      {({ data: samples }) => {
        const sample = samples.find((each) => each.language === language) ?? samples[0];
        if (!sample) return known && <VerifyCard profile={known} brand={brand} />;
        const options = samples.map(({ language, name }) => ({ value: language, label: name }));
        return (
          <Card
            title="Sample receiver"
            description={`One file with no dependencies, set up for the ${profile} profile. Put your own code in save and work.`}
            actions={
              <Segmented
                label="Language"
                value={sample.language}
                options={options}
                onChange={(next) => void setLanguage(next)}
              />
            }
          >
            <CodeBlock key={sample.language} title={sample.fileName} text={sample.code} nowrap />
            <CodeBlock title="Start command" text={`WEBHOOK_SECRET='YOUR_SECRET' ${sample.command}`} nowrap />
          </Card>
        );
      }}
    </QueryStates>
  );
}
