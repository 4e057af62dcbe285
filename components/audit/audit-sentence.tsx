import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { sentenceOf, type AuditEntry } from "./audit-wording";

export function AuditSentence({ entry, href }: { entry: AuditEntry; href: string | undefined }): ReactNode {
  const { before, after } = sentenceOf(entry);
  if (after === undefined) return before;
  const name = entry.targetName ?? entry.targetId;
  return (
    <>
      {before}
      {href ? (
        <Link href={href} className="relative z-1 link">
          {name}
        </Link>
      ) : (
        <span className="font-medium">{name}</span>
      )}
      {after}
    </>
  );
}
