"use client";

import type { ReactNode } from "react";
import { useTenant } from "@/components/shell/tenant-context";
import { hasAccount } from "@/components/shell/use-me";
import { Callout } from "@/components/ui/callout";
import { CodeBlock } from "@/components/ui/code-block";
import { Fold, FoldList } from "@/components/ui/fold";
import { Link } from "@/components/ui/link";
import { useWebhooks } from "@/components/webhooks/use-webhooks";
import { PROVIDERS, type Source } from "./providers";

/** The URL, and the steps that lead to a first request. They start folded away once one was accepted. */
export function SetUp({ source }: { source: Source }): ReactNode {
  const { label, urlEnding, steps } = PROVIDERS[source.adapter];
  const { me } = useTenant();
  return (
    <div className="flex flex-col gap-3">
      <CodeBlock title="URL" text={source.url + (urlEnding?.text ?? "")} />
      {urlEnding && <p className="-mt-1 text-xs text-muted">{urlEnding.reason}</p>}
      {source.adapter !== "signed" && !source.url.startsWith("https:") && (
        <Callout tone="warning">
          {label} needs a public HTTPS address.{hasAccount(me) && " The operator sets that in HOOKWRIGHT_PUBLIC_URL."}
        </Callout>
      )}
      {source.webhookDeleted && (
        <Callout tone="warning">
          Its webhook was deleted, so this source refuses everything until it has another.
        </Callout>
      )}
      <FoldList>
        <Fold title="Set-up steps" summary={label} defaultOpen={source.lastAcceptedAt === null}>
          <ol className="list-decimal space-y-1.5 pl-6 text-sm marker:text-muted">
            {steps.map((step) => (
              <li key={step}>{step}</li>
            ))}
          </ol>
          {source.webhookId && <PluginRequest webhookId={source.webhookId} />}
        </Fold>
      </FoldList>
    </div>
  );
}

function PluginRequest({ webhookId }: { webhookId: string }): ReactNode {
  const { href } = useTenant();
  const webhooks = useWebhooks().data?.data;
  const webhook = webhooks?.find(({ id }) => id === webhookId);
  if (!webhook) return null;
  const { brand, code } = webhook;
  const request = [
    `X-${brand}-Timestamp: <Unix seconds>`,
    `X-${brand}-Event-Id: <the body's id>`,
    `X-${brand}-Signature: sha256=<hex HMAC-SHA256 of the timestamp, a dot and the body>`,
    `X-${brand}-Nonce: <new for every request>`,
    "",
    '{"id":"<your id>","type":"contact.saved","occurred_at":"<ISO 8601>","data":{}}',
  ];
  return (
    <>
      <CodeBlock title="Request" text={request.join("\n")} />
      <p className="text-sm wrap-anywhere">
        This is published as <code className="text-xs">plugin.{code}.contact.saved</code>, to every subscribed webhook
        but{" "}
        <Link href={href(`/webhooks/${webhookId}`)} className="link">
          {code}
        </Link>
        .
      </p>
    </>
  );
}
