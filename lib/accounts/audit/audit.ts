import type { Actor } from "@/lib/accounts/access/context";
import type { Prisma, StoredUrl } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { publicId, type IdKind } from "@/lib/foundation/ids/public-id";
import { newId } from "@/lib/foundation/ids/ulid";

/** Who made a change, from where, and in which tenant. A request's context is one. */
export interface Author {
  actor: Actor | { kind: "account"; userId: string; email: string } | { kind: "command-line" };
  address: string | null;
  tenant?: { id: string } | undefined;
}

export type TenantAuthor = Author & { tenant: { id: string } };

export const COMMAND_LINE: Author = { actor: { kind: "command-line" }, address: null };

export interface AuditTarget {
  kind: IdKind;
  id: string;
  name?: string;
}

function identify(actor: Author["actor"]): { actorType: string; actorId?: string; actorName: string } {
  switch (actor.kind) {
    case "user":
    case "account":
      return { actorType: "user", actorId: publicId("user", actor.userId), actorName: actor.email };
    case "portal":
      return { actorType: "portal", actorName: actor.email };
    case "tenant-key":
    case "platform-key":
      return { actorType: actor.kind, actorId: publicId("apiKey", actor.keyId), actorName: actor.name };
    case "command-line":
      return { actorType: actor.kind, actorName: "Command line" };
  }
}

export function authorName({ actor }: Author): string {
  return identify(actor).actorName;
}

/** How `details` names a URL: by its origin, which the list replaces with all of it for those who may see that. */
export function urlDetails(name: "url" | "refreshUrl", url: StoredUrl | null): Prisma.InputJsonObject {
  return url ? { [name]: url.origin, urlId: url.id } : { [name]: null };
}

/** Viewers read these entries: never put a secret or a URL in `details`. */
export function auditEntry(
  author: Author,
  action: `${string}.${string}`,
  target: AuditTarget | { name: string } | null,
  details: Prisma.InputJsonObject = {},
): Prisma.AuditEntryCreateManyInput {
  return {
    id: newId(),
    tenantId: author.tenant?.id,
    ...identify(author.actor),
    address: author.address,
    action,
    targetId: target && "id" in target ? publicId(target.kind, target.id) : null,
    targetName: target?.name,
    details,
  };
}

/** Call it in the transaction of the change. */
export async function audit(tx: Transaction, ...entry: Parameters<typeof auditEntry>): Promise<void> {
  await tx.auditEntry.create({ data: auditEntry(...entry), select: { id: true } });
}
