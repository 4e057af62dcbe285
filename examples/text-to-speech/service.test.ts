import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { issueCertificate } from "@/testing/certificates";
import { useInstallation } from "@/testing/installation";
import { freePort } from "@/testing/running-app";
import { newTenant, POLLING } from "@/testing/tenant";
import { verifiers } from "@/testing/verifiers";

const app = useInstallation();

async function startService(env) {
  const tenant = await newTenant(app);
  const hook = await tenant.addWebhook({ profile: "callback", events: ["tts.job.*"] });
  const folder = mkdtempSync(join(tmpdir(), "hookwright-tts-"));
  const { cert, key } = issueCertificate();
  writeFileSync(join(folder, "cert.pem"), cert);
  writeFileSync(join(folder, "key.pem"), key);
  const PORT = String(await freePort());
  const service = spawn(process.execPath, [join(import.meta.dirname, "service.mjs")], {
    cwd: folder,
    env: {
      ...process.env,
      PORT,
      HOOKWRIGHT_URL: app.url,
      HOOKWRIGHT_API_KEY: tenant.apiKey.key,
      TTS_COMMAND: "cat",
      ...env,
    },
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => {
    service.kill();
    rmSync(folder, { recursive: true });
  });
  await once(service.stdout, "data");
  const post = (path, body) =>
    fetch(`https://127.0.0.1:${PORT}${path}`, { method: "POST", body: JSON.stringify(body) });
  return { ...tenant, ...hook, post, submit: async (text) => (await (await post("/jobs", { text })).json()).job_id };
}

test("a completed job arrives with a link that works for an hour", async () => {
  const { api, receiver, webhook, submit, post, skipWait } = await startService({ UPLOAD_SECONDS: "0" });
  const jobId = await submit("Hello");
  const deliveries = async () => (await api.get("/deliveries")).data;
  await expect.poll(deliveries, POLLING).toMatchObject([{ attempts: 1 }]);
  const [first] = await deliveries();
  // The first attempt may have come before the upload.
  if (first.status !== "SUCCESS") await skipWait(first.id);

  const [request] = await receiver.waitFor(1);
  verifiers.callback(request, webhook.secret, "Hookwright");
  const { data } = JSON.parse(request.body.toString());
  expect(data.job_id).toBe(jobId);
  expect((Date.parse(data.audio_url_expires_at) - Date.now()) / 3_600_000).toBeCloseTo(1, 1);
  const link = data.audio_url.replace("localhost", "127.0.0.1");
  expect(await (await fetch(link)).text()).toBe("Hello");
  expect((await fetch(link.replace("expires=", "expires=1"))).status).toBe(403);
  expect((await post("/refresh", { data: { job_id: jobId } })).status).toBe(401);
  expect((await api.get("/events")).data).toMatchObject([{ idempotencyKey: `${jobId}:tts.job.completed` }]);
});

test("until the file is there, the attempt fails as audio_not_uploaded", async () => {
  const { api, receiver, submit } = await startService({ UPLOAD_SECONDS: "600" });
  await submit("Hello");
  await expect
    .poll(async () => (await api.get("/deliveries")).data, POLLING)
    .toMatchObject([{ status: "RETRY_FAILED", lastError: "audio_not_uploaded" }]);
  expect(receiver.requests).toEqual([]);
});

test.each([
  ["synthesis_failed", true, "Hello", { TTS_COMMAND: "false" }],
  ["synthesis_unavailable", true, "Hello", { TTS_COMMAND: "no-such-engine" }],
  ["synthesis_timeout", true, "Hello", { TTS_COMMAND: "sleep 20", TTS_TIMEOUT_SECONDS: "0.1" }],
  ["content_rejected", false, "?!", {}],
  ["quota_exceeded", false, "Hello", { QUOTA_CHARACTERS: "4" }],
])("a job can fail as %s", async (code, refunded, text, env) => {
  const { receiver, submit } = await startService(env);
  const jobId = await submit(text);
  const [{ body }] = await receiver.waitFor(1);
  expect(JSON.parse(body.toString())).toMatchObject({
    type: "tts.job.failed",
    data: { job_id: jobId, refunded, error: { code } },
  });
});
