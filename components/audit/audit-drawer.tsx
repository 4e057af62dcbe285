import type { ReactNode } from "react";
import { Section } from "@/components/ui/card";
import { Copyable } from "@/components/ui/copy-button";
import { Drawer } from "@/components/ui/drawer";
import { Fact, Facts } from "@/components/ui/facts";
import { formatExactTime } from "@/components/ui/format";
import { AuditSentence } from "./audit-sentence";
import { ACTOR_WORDS, detailsOf, type AuditEntry } from "./audit-wording";

interface AuditDrawerProps {
  entry: AuditEntry;
  targetHref: string | undefined;
  onClose: () => void;
}

export function AuditDrawer({ entry, targetHref, onClose }: AuditDrawerProps): ReactNode {
  const details = detailsOf(entry);
  return (
    <Drawer title="Audit entry" onClose={onClose}>
      <p className="mb-6 text-lg wrap-anywhere">
        <AuditSentence entry={entry} href={targetHref} />
      </p>
      <Facts className="max-sm:grid-cols-1">
        <Fact label="Who">
          {entry.actorName} <span className="text-muted">· {ACTOR_WORDS[entry.actorType]}</span>
        </Fact>
        <Fact label="When">{formatExactTime(entry.createdAt)}</Fact>
        <Fact label="Address">{entry.address ?? "None"}</Fact>
        <Fact label="Action">
          <code className="text-xs">{entry.action}</code>
        </Fact>
        {entry.actorId && (
          <Fact label="Actor id">
            <Copyable text={entry.actorId} label="actor id" />
          </Fact>
        )}
        {entry.targetId && (
          <Fact label="Target id">
            <Copyable text={entry.targetId} label="target id" />
          </Fact>
        )}
      </Facts>
      {details.length > 0 && (
        <Section title="Details" className="mt-6 border-t pt-6">
          <Facts className="max-sm:grid-cols-1">
            {details.map(({ label, text }) => (
              <Fact key={label} label={label}>
                {text}
              </Fact>
            ))}
          </Facts>
        </Section>
      )}
    </Drawer>
  );
}
