// A webhook receiver for Node.js 20 or later:   WEBHOOK_SECRET=... node receiver.mjs
// Put it behind your HTTPS proxy, or call receive() from your framework with the raw body.
import { createHmac, timingSafeEqual } from "node:crypto";
import { createServer } from "node:http";

const PROFILE = process.env.WEBHOOK_PROFILE || "standard";
const BRAND = process.env.WEBHOOK_BRAND || "Hookwright";
// While you rotate, give the new secret and the old one, with a space between them.
const SECRETS = process.env.WEBHOOK_SECRET?.match(/\S+/g) ?? [];
// Nothing turns the timestamp check off: unset, 0 or unreadable means 300 seconds.
const TOLERANCE = Number(process.env.WEBHOOK_TOLERANCE?.trim().match(/^\d{1,6}$/)?.[0]) || 300;
const MAX_BODY_BYTES = 6 * 1024 * 1024;
const MAX_REMEMBERED = 100_000;

/** Yours: store the event or queue a job, quickly. If this throws, the event is sent again. */
async function save(id, _event) {
  console.log(`saved ${id}`);
}

/** Yours: anything slow. It runs after the answer, so the sender won't retry it. */
async function work(id, _event) {
  console.log(`processed ${id}`);
}

// These end with the process. With several processes, or to outlast a restart, use unique keys in your database.
const nonces = new Map();
const saves = new Map();

function keyOf(secret) {
  if (PROFILE !== "standard") return Buffer.from(secret);
  return Buffer.from(/^(?:whsec_)?([A-Za-z0-9+/]+)=*$/.exec(secret)?.[1] ?? "", "base64");
}

/** The id, the timestamp, and the items that may be signatures, of which only those with the prefix count. */
function readHeaders(header) {
  if (PROFILE === "standard") {
    return [header("webhook-id"), header("webhook-timestamp"), header("webhook-signature").split(" "), "v1,"];
  }
  if (PROFILE === "callback") {
    const items = header(`${BRAND}-Signature`).split(",");
    return [header(`${BRAND}-Event-Id`), items.find((item) => item.startsWith("t="))?.slice(2) ?? "", items, "v1="];
  }
  // An automation request's other signature covers no timestamp, so it could be replayed for ever.
  const [id, signature] = PROFILE === "plugin" ? ["Event-Id", "Signature"] : ["Delivery-Id", "Signature-V2"];
  return [header(`X-${BRAND}-${id}`), header(`X-${BRAND}-Timestamp`), [header(`X-${BRAND}-${signature}`)], "sha256="];
}

/** Gives the status and text to answer with, and perhaps a function to call afterwards. */
async function receive(header, body) {
  const [id, timestamp, items, prefix] = readHeaders(header);
  const now = Math.floor(Date.now() / 1000);
  if (!/^[\w-]{1,128}$/.test(id) || !/^\d{1,12}$/.test(timestamp)) return [400, "missing or malformed header"];
  if (Math.abs(now - Number(timestamp)) > TOLERANCE) return [400, "timestamp out of tolerance"];

  const [signed, encoding] = PROFILE === "standard" ? [`${id}.${timestamp}.`, "base64"] : [`${timestamp}.`, "hex"];
  const offered = items.map((item) => Buffer.from(item));
  const isGenuine = KEYS.some((key) => {
    const expected = Buffer.from(prefix + createHmac("sha256", key).update(signed).update(body).digest(encoding));
    return offered.some((item) => item.length === expected.length && timingSafeEqual(item, expected));
  });
  if (!isGenuine) return [401, "wrong signature"];

  if (PROFILE === "plugin") {
    const nonce = header(`X-${BRAND}-Nonce`);
    if (!/^[\w-]{1,128}$/.test(nonce)) return [400, "missing or malformed nonce"];
    for (const [old, expiry] of nonces) {
      if (expiry >= now) break;
      nonces.delete(old);
    }
    // No await stands between this check and the set, so of two requests with one nonce only one passes.
    if (nonces.has(nonce)) return [409, "nonce already used"];
    if (nonces.size >= MAX_REMEMBERED) return [503, "nonce store full"];
    nonces.set(nonce, now + 2 * TOLERANCE);
  }

  let event;
  try {
    event = JSON.parse(body.toString());
  } catch {
    return [400, "body is not JSON"];
  }
  // Only the standard profile signs the id header. An automation body has no id to compare it with.
  if (PROFILE !== "automation" && event?.id !== id) return [400, "id differs from the body's"];

  // A repeat waits for the first save, and fails if that fails.
  if (saves.has(id)) return saves.get(id).then(() => [200, "already received"]);
  if (saves.size >= MAX_REMEMBERED) saves.delete(saves.keys().next().value);
  const saving = save(id, event);
  saves.set(id, saving);
  saving.catch(() => saves.delete(id));
  await saving;
  return [200, "received", () => work(id, event)];
}

async function serve(request) {
  if (request.method !== "POST") return [405, "use POST"];
  if (Number(request.headers["content-length"]) > MAX_BODY_BYTES) return [413, "body too large"];
  const chunks = [];
  let size = 0;
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= MAX_BODY_BYTES) chunks.push(chunk);
  }
  if (size > MAX_BODY_BYTES) return [413, "body too large"];
  return receive((name) => request.headers[name.toLowerCase()] ?? "", Buffer.concat(chunks));
}

const KEYS = SECRETS.map(keyOf);
if (!["standard", "plugin", "automation", "callback"].includes(PROFILE)) {
  console.error("Set WEBHOOK_PROFILE to standard, plugin, automation or callback.");
  process.exit(1);
}
if (KEYS.length === 0 || KEYS.some((key) => key.length < 16)) {
  console.error("Set WEBHOOK_SECRET to the webhook's whole signing secret.");
  process.exit(1);
}

const [host, port] = [process.env.HOST || "127.0.0.1", Number(process.env.PORT || 4000)];
createServer({ requestTimeout: 30_000 }, async (request, response) => {
  const [status, text, afterwards] = await serve(request).catch((error) => {
    console.error(error);
    return [500, "not saved"];
  });
  response.writeHead(status, { "Content-Type": "text/plain" }).end(text);
  if (afterwards) setImmediate(() => afterwards().catch(console.error));
}).listen(port, host, () => console.log(`Listening on http://${host}:${port}`));
