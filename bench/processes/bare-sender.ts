// The baseline for sending: sign and post with undici, with no database.
import { createHmac, randomBytes } from "node:crypto";
import { Pool } from "undici";
import { answerParent } from "../child";
import { payload } from "../seed";

const CONNECTIONS = 64;

answerParent(async ({ url, count }: { url: string; count: number }) => {
  const pool = new Pool(url, { connections: CONNECTIONS });
  const [key, data] = [randomBytes(32), payload()];
  let sent = 0;

  async function keepSending(): Promise<void> {
    while (sent < count) {
      const [id, timestamp] = [`evt_${sent++}`, String(Math.floor(Date.now() / 1000))];
      const body = `{"id":"${id}","type":"to.all","timestamp":"${new Date().toISOString()}","data":${data}}`;
      const signature = createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64");
      const headers = {
        "content-type": "application/json",
        "webhook-id": id,
        "webhook-timestamp": timestamp,
        "webhook-signature": `v1,${signature}`,
      };
      await (await pool.request({ method: "POST", path: "/bare", headers, body })).body.dump();
    }
  }
  await Promise.all(Array.from({ length: CONNECTIONS }, keepSending));
  await pool.close();
  return {};
});
