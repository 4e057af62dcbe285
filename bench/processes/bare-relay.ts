// The baseline from end to end: node:http, one committed INSERT, the answer, then a signed request to each of the tenant's
// webhooks. It knows its tenants by heart, and keeps no history and retries nothing.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import pg from "pg";
import { Agent } from "undici";
import { answerParent } from "../answer-parent";
import { bareRequest } from "../bare-request";

export interface RelaySettings {
  databaseUrl: string;
  tenants: { id: string; key: string; urls: string[] }[];
}

const CREATE_TABLE = `create table bare_event (
  id bigint generated always as identity primary key, tenant_id uuid not null, type text not null, data text not null,
  created_at timestamptz not null default now())`;
const INSERT = {
  name: "insert",
  text: "insert into bare_event (tenant_id, type, data) values ($1, $2, $3) returning id",
};

answerParent(async ({ databaseUrl, tenants }: RelaySettings) => {
  const pool = new pg.Pool({ connectionString: databaseUrl, max: 10, idleTimeoutMillis: 0 });
  await pool.query(CREATE_TABLE);
  // For each origin. Without a limit, a backlog would open a connection for every request in it.
  const agent = new Agent({ connections: 16 });
  const tenantOf = new Map(
    tenants.map(({ id, key, urls }) => [
      `Bearer ${key}`,
      { id, webhooks: urls.map((url) => ({ url: new URL(url), secret: randomBytes(32) })) },
    ]),
  );

  async function relay(request: IncomingMessage, body: Buffer, response: ServerResponse): Promise<void> {
    const tenant = tenantOf.get(request.headers.authorization ?? "");
    if (!tenant) return void response.writeHead(401).end();
    const event = JSON.parse(body.toString()) as { type: string; data: unknown };
    const data = JSON.stringify(event.data);
    const { rows } = await pool.query<{ id: string }>({ ...INSERT, values: [tenant.id, event.type, data] });
    const id = `evt_${rows[0]?.id}`;
    // Unlike writeHead, this lets Node give the length, and not send chunks.
    response.statusCode = 202;
    response.setHeader("content-type", "application/json").end(JSON.stringify({ id }));
    for (const { url, secret } of tenant.webhooks) {
      void agent
        .request({ origin: url.origin, path: url.pathname, ...bareRequest(secret, id, event.type, data) })
        .then((reply) => reply.body.dump());
    }
  }

  const server = createServer((request, response) => {
    const chunks: Buffer[] = [];
    request.on("data", (chunk: Buffer) => chunks.push(chunk));
    request.on("end", () => void relay(request, Buffer.concat(chunks), response));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
});
