import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { createApiClient } from "@/testing/api-client";
import { freePort, startApp } from "@/testing/running-app";
import { newReceiver, POLLING } from "@/testing/tenant";

test("web and worker serve the metrics that the example alerts use, and a failed attempt is one line of the log", async () => {
  const port = await freePort();
  const app = await startApp({
    env: {
      HOOKWRIGHT_METRICS_PORT: String(port),
      HOOKWRIGHT_ALLOW_CIDRS: "127.0.0.1",
      HOOKWRIGHT_WEB_PROCESSES: "2",
      HOOKWRIGHT_WORKER_PROCESSES: "1",
    },
  });
  onTestFinished(app.stop);
  const key = (await app.cli(["key", "create", "--platform"])).stdout.trim();
  const api = createApiClient(app.url, { authorization: `Bearer ${key}`, "hookwright-tenant": "acme" });
  await api.post("/tenants", { slug: "acme" });
  const webhook = await api.post("/webhooks", { url: (await newReceiver(502)).url, profile: "partner" });
  const event = await api.post("/events", { type: "order.created", data: "private words" });
  const scrape = async (offset) => (await fetch(`http://127.0.0.1:${port + offset}/metrics`)).text();

  await expect.poll(() => scrape(1), POLLING).toContain('hookwright_attempts_total{outcome="retry"} 1\n');
  const [web, worker] = [await scrape(0), await scrape(1)];
  // Whichever web process is scraped speaks for both. The installation's gauges, and a lone process, have no label.
  expect(web.match(/^hookwright_publishes_total.*accepted.*/gm)).toEqual([
    expect.stringMatching(/,process="[12]"} 1$/),
  ]);
  for (const name of ["hookwright_busy_seconds_total", "process_start_time_seconds"]) {
    expect(web.match(new RegExp(`^${name}\\S*`, "gm"))).toEqual([`${name}{process="1"}`, `${name}{process="2"}`]);
  }
  expect(web).not.toMatch(/ (null|undefined)$/m);
  for (const metrics of [web, worker]) expect(metrics).toMatch(/^hookwright_backlog_deliveries 1$/m);
  for (const name of readFileSync("examples/prometheus/alerts.yml", "utf8").match(/\b(hookwright|process)_\w+/g))
    expect(web + worker).toContain(`\n${name}`);

  const lines = () =>
    app
      .output()
      .split("\n")
      .filter((line) => line.includes("Attempt failed"))
      .map((line) => JSON.parse(line));
  await expect.poll(lines, POLLING).toMatchObject([
    {
      webhookId: webhook.id,
      eventId: event.id,
      deliveryId: event.deliveries[0].id,
      attempt: 1,
      error: "http_502",
      retryInMs: 60_000,
    },
  ]);
  expect(app.output()).not.toContain("private words");
});
