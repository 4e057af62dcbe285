// The parts of the migration to encrypted URLs that need the key.
import type { Keyring } from "@/lib/foundation/encryption/keyring";
import { sealUrl } from "@/lib/foundation/encryption/stored-urls";
import type { BatchFunction } from "@/lib/foundation/migrations/apply-migration";
import { secretsInUrl } from "@/lib/wire/possible-secrets";
import { sealUrlEchoes, type Response } from "./stored-execution";

export function encryptClearUrls(keyring: Keyring): BatchFunction {
  return async (client, range) => {
    const { rows } = await client.query<{ id: string; tenantId: string; url: string }>(
      `select id, tenant_id as "tenantId", url from hookwright.clear_url where id > $1 and id <= $2`,
      range,
    );
    const sealed = rows.map(({ id, tenantId, url }) => sealUrl(keyring, tenantId, url, id));
    await client.query(
      "insert into hookwright.stored_url select * from unnest($1::uuid[], $2::uuid[], $3::text[], $4::bytea[])",
      (["id", "tenantId", "origin", "sealedUrl"] as const).map((column) => sealed.map((row) => row[column])),
    );
  };
}

export function encryptUrlEchoes(keyring: Keyring): BatchFunction {
  return async (client, range) => {
    const { rows } = await client.query<Response & { id: string; url: string }>(
      `select id, url, response_headers as "responseHeaders", response_body as "responseBody"
       from hookwright.webhook_execution where id > $1 and id <= $2 and response_headers is not null`,
      range,
    );
    const echoing = rows.flatMap((row) => {
      const response = sealUrlEchoes(keyring, row, secretsInUrl(row.url));
      return response ? { id: row.id, ...response } : [];
    });
    await client.query(
      `update hookwright.webhook_execution x
       set response_headers = e."responseHeaders", response_body = e."responseBody",
         sealed_response = decode(e."sealedResponse", 'hex')
       from json_to_recordset($1) as e(id uuid, "responseHeaders" json, "responseBody" text, "sealedResponse" text)
       where x.id = e.id`,
      [JSON.stringify(echoing)],
    );
  };
}
