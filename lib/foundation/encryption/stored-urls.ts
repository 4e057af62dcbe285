// A URL is often the credential, so it is stored encrypted. Only a caller with `manage` sees more than its origin.
import type { StoredUrl } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { newId } from "@/lib/foundation/ids/ulid";
import { type Keyring, unlessUnreadable } from "./keyring";

/** A request's context is one. */
export interface UrlReader {
  keyring: Keyring;
  permissions: readonly string[];
}

export function sealUrl(keyring: Keyring, tenantId: string, url: string, id = newId()): StoredUrl {
  return { id, tenantId, origin: new URL(url).origin, sealedUrl: keyring.seal(`stored_url:${id}`, url) };
}

export function storeUrl(tx: Transaction, keyring: Keyring, tenantId: string, url: string): Promise<StoredUrl> {
  return tx.storedUrl.create({ data: sealUrl(keyring, tenantId, url) });
}

export function openUrl(keyring: Keyring, { id, sealedUrl }: { id: string; sealedUrl: Uint8Array }): string {
  return keyring.open(`stored_url:${id}`, sealedUrl);
}

/** For showing and editing, which must go on if the URL is damaged: its origin then stands for it. */
export function urlOrOrigin(keyring: Keyring, url: StoredUrl): string {
  return unlessUnreadable(
    () => openUrl(keyring, url),
    () => url.origin,
  );
}

export function seesWholeUrls({ permissions }: UrlReader): boolean {
  return permissions.includes("manage");
}

/** A stored URL or a test inbox's, as this caller may see it. */
export function showUrl(reader: UrlReader, url: StoredUrl | string): string {
  if (typeof url === "string") return seesWholeUrls(reader) ? url : new URL(url).origin;
  return seesWholeUrls(reader) ? urlOrOrigin(reader.keyring, url) : url.origin;
}
