import { expect, onTestFinished, test } from "vitest";
import { openServices } from "@/lib/runtime/services";
import { startDatabaseProxy } from "@/testing/database-proxy";
import { useInstallation } from "@/testing/installation";
import { newTenant } from "@/testing/tenant";
import { startWorker } from "../start-worker";

const app = useInstallation({ workers: 0 });

test("a worker 950 ms from its database still sends, and has told those who revoke to wait longer", async () => {
  const proxy = await startDatabaseProxy(app.settings.databaseUrl);
  onTestFinished(proxy.close);
  const services = await openServices({ ...app.settings, databaseUrl: proxy.url }, "worker");
  const worker = await startWorker(services);
  onTestFinished(async () => {
    proxy.roundTripMs = 0;
    await worker.stop();
    await services.close();
  });
  const tenant = await newTenant(app);
  const { receiver } = await tenant.addWebhook();
  proxy.roundTripMs = 950;
  await tenant.publish();

  await receiver.waitFor(1, 50_000);
  expect(await app.sql("select from hookwright.installation where slow_reads_until > now()")).toHaveLength(1);
});
