import type { ReactNode } from "react";
import { withAddition, type Addition, type RequestSketch } from "@/components/auth-configs/addition";
import type { EventDraft } from "@/components/events/sample-event";
import { Section } from "@/components/ui/card";
import { HttpHead } from "@/components/ui/code-block";
import { Payload } from "@/components/ui/payload";
import type { Profile } from "@/lib/wire/profiles/profile";
import { envelopeText, fillHeaders, headerValue } from "@/lib/wire/profiles/render";
import { fill } from "@/lib/wire/profiles/template";

const SAMPLE_ULID = "01KDQ3V5B8M2W7X4T9RZC6HNFA";
const SAMPLE_TIME = new Date("2026-09-01T12:00:00Z");

interface RequestPreviewProps {
  url: string;
  profile: Profile;
  brand: string;
  apiVersion: string;
  sample: EventDraft;
  headerNames?: readonly string[];
  additions?: readonly Addition[];
  description?: string;
  isTransformed?: boolean;
}

/** Drawn from the same profile that the sender reads. */
export function RequestPreview({
  url,
  profile,
  brand,
  apiVersion,
  sample: { type: eventType, data },
  headerNames = [],
  additions = [],
  description = "With an example event.",
  isTransformed,
}: RequestPreviewProps): ReactNode {
  const facts = {
    event: { id: `evt_${SAMPLE_ULID}`, type: eventType, occurredAt: SAMPLE_TIME, apiVersion },
    ...{
      url,
      brand,
      deliveryId: `dlv_${SAMPLE_ULID}`,
      executionId: `exe_${SAMPLE_ULID}`,
      attempt: 1,
      now: SAMPLE_TIME,
    },
  };
  const signatures = profile.signatures.map(({ placeholder, format }): [string, string] => [
    placeholder,
    fill(format, (name) => (name === "signature" ? "<signature>" : headerValue(name, facts))),
  ]);
  const bare: RequestSketch = {
    url,
    headers: [
      ...Object.entries(fillHeaders(profile, facts, Object.fromEntries(signatures))),
      ...headerNames.map((name): [string, string] => [name, "<value>"]),
    ],
  };
  const request = additions.reduce(withAddition, bare);
  if (!request.headers.some(([name]) => name.toLowerCase() === "accept")) request.headers.push(["Accept", "*/*"]);
  const { before, after } = envelopeText(profile, facts);
  const note = additions.some(({ type }) => type === "MTLS") ? " It connects with your client certificate." : "";
  return (
    <Section title="What the receiver gets" description={description + note}>
      <HttpHead title="Request preview" firstLine={`POST ${request.url}`} headers={request.headers} />
      {isTransformed ? (
        <p className="text-sm text-muted">The transformation makes the body, and may add headers.</p>
      ) : (
        <Payload title="Body" text={after === undefined ? before : before + data + after} />
      )}
    </Section>
  );
}
