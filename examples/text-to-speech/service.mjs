// A text-to-speech service that tells its customers of finished jobs through Hookwright. See README.md.
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { setTimeout as sleep } from "node:timers/promises";
import { audioLink, isGoodLink } from "./audio-links.mjs";
import { isFromHookwright, publish, registerRefreshUrl } from "./hookwright.mjs";
import { synthesize } from "./synthesize.mjs";

const { PORT = "8443", TLS_CERT = "cert.pem", TLS_KEY = "key.pem", UPLOAD_SECONDS = "5" } = process.env;
const ORIGIN = `https://localhost:${PORT}`;
const LARGEST_BODY = 64 * 1024;

/** Stands in for an object store. */
const uploadedAudio = new Map();

async function runJob(jobId, text) {
  const { audio, errorCode } = await synthesize(text);
  if (errorCode) {
    // Nothing was charged for a job that was turned away before it ran.
    const refunded = errorCode.startsWith("synthesis_");
    return publish("tts.job.failed", { job_id: jobId, refunded, error: { code: errorCode } });
  }
  // No link is published. Hookwright asks for one before each attempt, so it is never stale, and never stored.
  await publish("tts.job.completed", { job_id: jobId });
  await sleep(Number(UPLOAD_SECONDS) * 1000);
  uploadedAudio.set(jobId, audio);
}

function startJob(body) {
  const { text } = JSON.parse(body);
  if (typeof text !== "string") return [422, { error: "Send {text}." }];
  const jobId = `job_${randomUUID()}`;
  runJob(jobId, text).catch(console.error);
  return [202, { job_id: jobId }];
}

function refresh(body, headers) {
  if (!isFromHookwright(refreshSecret, headers, body)) return [401, {}];
  const jobId = JSON.parse(body).data.job_id;
  if (!uploadedAudio.has(jobId)) return [425, { code: "audio_not_uploaded" }];
  const { path, expiresAt } = audioLink(jobId);
  return [200, { audio_url: ORIGIN + path, audio_url_expires_at: expiresAt.toISOString() }];
}

function download({ searchParams }) {
  const audio = isGoodLink(searchParams) && uploadedAudio.get(searchParams.get("job"));
  return audio ? [200, audio] : [403, { error: "This link is wrong or has expired." }];
}

async function route(request) {
  const url = new URL(request.url, ORIGIN);
  if (request.method === "GET" && url.pathname === "/audio") return download(url);
  if (!(Number(request.headers["content-length"]) <= LARGEST_BODY))
    return [413, { error: "Send a length of at most 64 KiB." }];
  const body = Buffer.concat(await request.toArray());
  if (url.pathname === "/jobs") return startJob(body);
  return url.pathname === "/refresh" ? refresh(body, request.headers) : [404, {}];
}

const refreshSecret = await registerRefreshUrl("tts.job.completed", `${ORIGIN}/refresh`);

createServer({ cert: readFileSync(TLS_CERT), key: readFileSync(TLS_KEY) }, async (request, response) => {
  const [status, answer] = await route(request).catch(() => [400, { error: "The body isn't a JSON object." }]);
  const isAudio = Buffer.isBuffer(answer);
  response.writeHead(status, { "content-type": isAudio ? "audio/wav" : "application/json" });
  response.end(isAudio ? answer : JSON.stringify(answer));
}).listen(Number(PORT), "127.0.0.1", () => console.log(`Taking jobs at ${ORIGIN}/jobs`));
