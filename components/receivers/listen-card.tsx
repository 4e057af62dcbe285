import type { ReactNode } from "react";
import { useTenant } from "@/components/shell/tenant-context";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import type { Webhook } from "@/components/webhooks/use-webhooks";

export function ListenCard({ webhook }: { webhook: Webhook }): ReactNode {
  const { slug } = useTenant();
  const listen = `hookwright listen --forward http://localhost:4000 --webhook ${webhook.id}`;
  return (
    <Card
      title="Receive on your own machine"
      description={
        <>
          This command relays the inbox's requests, unchanged, to a local server, with no tunnel. In a clone, write{" "}
          <code className="text-xs">npm run -s cli --</code> in place of <code className="text-xs">hookwright</code>.
        </>
      }
    >
      <CodeBlock title="On the machine that runs Hookwright" text={`${listen} --tenant ${slug}`} nowrap />
      <CodeBlock
        title="Elsewhere, with a key that can read and manage"
        text={`HOOKWRIGHT_API_KEY=YOUR_KEY ${listen} --url ${location.origin}`}
        nowrap
      />
    </Card>
  );
}
