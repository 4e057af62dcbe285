import { createHmac } from "node:crypto";

/** The headers and body of a Standard Webhooks request, as the baselines send it. `data` is JSON. */
export function bareRequest(
  secret: Buffer,
  id: string,
  type: string,
  data: string,
): { method: "POST"; headers: Record<string, string>; body: string } {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const body = `{"id":"${id}","type":"${type}","timestamp":"${new Date().toISOString()}","data":${data}}`;
  const signature = createHmac("sha256", secret).update(`${id}.${timestamp}.${body}`).digest("base64");
  const headers = {
    "content-type": "application/json",
    "webhook-id": id,
    "webhook-timestamp": timestamp,
    "webhook-signature": `v1,${signature}`,
  };
  return { method: "POST", headers, body };
}
