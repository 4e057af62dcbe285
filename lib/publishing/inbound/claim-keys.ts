import { statement, type Statement } from "@/lib/foundation/db/statement";

/**
 * An atomic set-if-absent over distinct hex hashes, which answers with those that it set. A row that has expired counts
 * as absent, whether or not it was removed yet. The order keeps two batches that overlap from deadlocking.
 */
function claimIn(table: string, lifetime: string): Statement<[sourceId: string, hashes: string[]], { hash: string }> {
  return statement(
    `claim-${table}`,
    `insert into hookwright.${table} as held (source_id, hash, expires_at)
     select $1::uuid, decode(given, 'hex') as hash, now() + interval '${lifetime}'
     from unnest($2::text[]) as given
     order by hash
     on conflict (source_id, hash) do update set expires_at = excluded.expires_at where held.expires_at <= now()
     returning encode(hash, 'hex') as hash`,
  );
}

export const claimNonce = claimIn("source_nonce", "10 minutes");
export const claimDuplicateKeys = claimIn("source_duplicate_key", "30 days");

export const releaseNonce = statement<[sourceId: string, hash: string]>(
  "release-source-nonce",
  "delete from hookwright.source_nonce where source_id = $1 and hash = decode($2, 'hex')",
);

/** Those of the hex hashes $2 that `claimDuplicateKeys` wouldn't set. */
export const selectClaimedDuplicateKeys = statement<[sourceId: string, hashes: string[]], { hash: string }>(
  "select-claimed-duplicate-keys",
  `select given as hash
   from unnest($2::text[]) as given
   where (select expires_at from hookwright.source_duplicate_key where source_id = $1 and hash = decode(given, 'hex')) > now()`,
);
