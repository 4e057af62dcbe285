"use client";

import type { ReactNode } from "react";
import { useTenant } from "@/components/shell/tenant-context";
import { Section } from "@/components/ui/card";
import { Copyable } from "@/components/ui/copy-button";
import { Link } from "@/components/ui/link";
import { describeValue } from "./describe-value";
import { BodyFields } from "./field-list";
import type { OpenApiDocument } from "./openapi-document";
import { InlineCode, Prose } from "./prose";

export function Introduction({ document }: { document: OpenApiDocument }): ReactNode {
  const { href } = useTenant();
  const { schemas, securitySchemes } = document.components;
  return (
    <div className="flex min-w-0 flex-col gap-7">
      <Section title="Base address">
        <Copyable text={location.origin + document.servers[0].url} label="the base address" />
      </Section>
      <Section title="Authentication">
        <Prose text={`${securitySchemes.apiKey.description}\n\n${securitySchemes.session.description}`} />
        <p className="max-w-prose text-muted">
          The examples read a key from <InlineCode>$HOOKWRIGHT_API_KEY</InlineCode>. Make one under{" "}
          <Link href={href("/settings/api-keys")} className="link">
            API keys
          </Link>
          . Where no key will do, they read the cookie&apos;s value from <InlineCode>$SESSION</InlineCode>.
        </p>
      </Section>
      <Section title="Requests and answers">
        <Prose text={document.info.description} />
        <BodyFields value={describeValue(schemas.Error ?? {}, schemas)} direction="answer" />
      </Section>
    </div>
  );
}
