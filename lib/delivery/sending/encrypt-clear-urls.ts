import type { ClientBase, QueryResultRow } from "pg";
import type { Keyring } from "@/lib/foundation/encryption/keyring";
import { sealUrl } from "@/lib/foundation/encryption/stored-urls";
import { secretsInUrl } from "@/lib/wire/possible-secrets";
import { sealUrlEchoes, type Response } from "./stored-execution";

const BATCH = 1000;

async function* batchesOf<Row extends QueryResultRow>(client: ClientBase, query: string): AsyncGenerator<Row[]> {
  await client.query(`declare found cursor for ${query}`);
  for (;;) {
    const { rows } = await client.query<Row>(`fetch ${BATCH} from found`);
    if (rows.length === 0) break;
    yield rows;
  }
  await client.query("close found");
}

/** The part of the upgrade to encrypted URLs that needs the key. It runs inside the migrations' transaction. */
export async function encryptClearUrls(client: ClientBase, keyring: Keyring): Promise<void> {
  const urls = `select id, tenant_id as "tenantId", url from hookwright.clear_url`;
  for await (const rows of batchesOf<{ id: string; tenantId: string; url: string }>(client, urls)) {
    const sealed = rows.map(({ id, tenantId, url }) => sealUrl(keyring, tenantId, url, id));
    await client.query(
      "insert into hookwright.stored_url select * from unnest($1::uuid[], $2::uuid[], $3::text[], $4::bytea[])",
      (["id", "tenantId", "origin", "sealedUrl"] as const).map((column) => sealed.map((row) => row[column])),
    );
  }

  const responses = `select id, url, response_headers as "responseHeaders", response_body as "responseBody"
    from hookwright.webhook_execution where response_headers is not null`;
  for await (const rows of batchesOf<Response & { id: string; url: string }>(client, responses)) {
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
  }
}
