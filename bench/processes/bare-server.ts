// The baseline for publishing: node:http and one committed INSERT a request.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import pg from "pg";
import { answerParent } from "../answer-parent";

answerParent(async ({ databaseUrl }: { databaseUrl: string }) => {
  const pool = new pg.Pool({ connectionString: databaseUrl, max: 10 });
  await pool.query("create table bare_event (id bigint generated always as identity primary key, body bytea not null)");
  const server = createServer((request, response) => {
    const chunks: Buffer[] = [];
    request.on("data", (chunk: Buffer) => chunks.push(chunk));
    request.on("end", () => {
      const insert = {
        name: "insert",
        text: "insert into bare_event (body) values ($1) returning id",
        values: [Buffer.concat(chunks)],
      };
      void pool.query(insert).then(({ rows }) => response.writeHead(202).end(JSON.stringify(rows[0])));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
});
