import type { ReactNode } from "react";
import { withAddition, type Addition, type RequestSketch } from "@/components/auth-configs/addition";
import type { EventDraft } from "@/components/events/sample-event";
import { Section } from "@/components/ui/card";
import { HttpHead } from "@/components/ui/code-block";
import { Payload } from "@/components/ui/payload";
import { envelopeText, unixSeconds } from "@/lib/wire/envelope";
import { headerName, PROFILES, type HeaderValue, type ProfileHeader, type ProfileName } from "@/lib/wire/profiles";

const SAMPLE_ULID = "01KDQ3V5B8M2W7X4T9RZC6HNFA";
const SAMPLE_TIME = new Date("2026-09-01T12:00:00Z");

function sampleValue(header: ProfileHeader, eventType: string): string {
  const timestamp = String(unixSeconds(SAMPLE_TIME));
  if (header.value === "signature") {
    const { timestampPrefix, separator, prefix } = header.signature;
    return `${timestampPrefix ? timestampPrefix + timestamp + separator : ""}${prefix}<signature>`;
  }
  const values: Record<HeaderValue, string> = {
    eventId: `evt_${SAMPLE_ULID}`,
    deliveryId: `dlv_${SAMPLE_ULID}`,
    executionId: `exe_${SAMPLE_ULID}`,
    nonce: `nonce_${SAMPLE_ULID}`,
    attempt: "1",
    eventType,
    timestamp,
  };
  return values[header.value];
}

interface RequestPreviewProps {
  url: string;
  profile: ProfileName;
  brand: string;
  apiVersion: string;
  sample: EventDraft;
  headerNames: readonly string[];
  additions: readonly Addition[];
}

/** Drawn from the same table of profiles that the sender reads. */
export function RequestPreview({
  url,
  profile,
  brand,
  apiVersion,
  sample: { type: eventType, data },
  headerNames,
  additions,
}: RequestPreviewProps): ReactNode {
  const bare: RequestSketch = {
    url,
    headers: [
      ["Content-Type", "application/json"],
      ["User-Agent", `${brand}-Webhook/1.0`],
      ...PROFILES[profile].headers.map((header): [string, string] => [
        headerName(header, brand),
        sampleValue(header, eventType),
      ]),
      ...headerNames.map((name): [string, string] => [name, "<value>"]),
    ],
  };
  const request = additions.reduce(withAddition, bare);
  if (!request.headers.some(([name]) => name.toLowerCase() === "accept")) request.headers.push(["Accept", "*/*"]);
  const event = { id: `evt_${SAMPLE_ULID}`, type: eventType, occurredAt: SAMPLE_TIME, apiVersion };
  const { before, after } = envelopeText(profile, event, 1);
  return (
    <Section title="What the receiver gets" description="With an example event.">
      <HttpHead title="Request preview" firstLine={`POST ${request.url}`} headers={request.headers} />
      <Payload title="Body" text={before + data + after} />
    </Section>
  );
}
