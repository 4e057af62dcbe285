// The baseline for sending: sign and post with undici, with no database.
import { randomBytes } from "node:crypto";
import { Pool } from "undici";
import { answerParent } from "../answer-parent";
import { bareRequest } from "../bare-request";

const CONNECTIONS = 64;

answerParent(async ({ url, count, data }: { url: string; count: number; data: string }) => {
  const pool = new Pool(url, { connections: CONNECTIONS });
  const secret = randomBytes(32);
  let sent = 0;

  async function keepSending(): Promise<void> {
    while (sent < count) {
      const reply = await pool.request({ path: "/bare", ...bareRequest(secret, `evt_${sent++}`, "to.all", data) });
      await reply.body.dump();
    }
  }
  await Promise.all(Array.from({ length: CONNECTIONS }, keepSending));
  await pool.close();
  return {};
});
