import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { findPrograms } from "@/cli/private-database/find-programs";
import { requireCurrentSchema } from "@/lib/foundation/migrations/schema-version";
import { createEmptyDatabase } from "@/testing/database";
import { startInstallation } from "@/testing/installation";
import { newTenant } from "@/testing/tenant";
import { verifiers } from "@/testing/verifiers";

const programs = findPrograms(null);
// The PostgreSQL from npm, the last resort of a bare machine, has no pg_dump. In CI that is a failure.
const canDump = existsSync(join(programs, "pg_dump")) || process.env.CI !== undefined;

test.runIf(canDump)(
  "a dump restored elsewhere with the key signs with the old secrets and sends what was waiting",
  async () => {
    const original = await startInstallation();
    const tenant = await newTenant(original);
    const config = await tenant.api.post("/auth-configs", { name: "B", type: "BASIC", username: "u", password: "p" });
    const { webhook, receiver } = await tenant.addWebhook({ authConfigIds: [config.id] });
    const delivered = await tenant.deliveryWhen(await tenant.publish(), { status: "SUCCESS" });
    const rotated = await tenant.api.post(`/webhooks/${webhook.id}/rotate-secret`);
    await tenant.api.patch(`/webhooks/${webhook.id}`, { status: "PAUSED" });
    await tenant.publish({ data: "waiting" });

    const { databaseUrl, secretKey } = original.settings;
    const dump = execFileSync(join(programs, "pg_dump"), [
      "--format=custom",
      "--schema=hookwright",
      "--schema=hookwright_jobs",
      databaseUrl,
    ]);
    const elsewhere = await createEmptyDatabase();
    await original.stop();
    execFileSync(join(programs, "pg_restore"), ["--no-owner", "--exit-on-error", `--dbname=${elsewhere.url}`], {
      input: dump,
    });

    const restored = await startInstallation({ database: elsewhere, settings: { secretKey } });
    onTestFinished(restored.stop);
    // The dump was taken while a worker held the lane. A restore comes later than that lease's end.
    const aged = await restored.sql(
      "update hookwright_jobs.job set heartbeat_on = now() - interval '1 minute' where name = 'lane' and state = 'active' returning id",
    );
    expect(aged).toHaveLength(1);
    await requireCurrentSchema(restored.services.pool);
    const api = restored.anonymous.with(tenant.api.headers);
    expect((await api.get(`/deliveries/${delivered.id}`)).executions).toEqual(delivered.executions);
    await api.patch(`/webhooks/${webhook.id}`, { status: "ENABLED" });

    const [, request] = await receiver.waitFor(2);
    expect([JSON.parse(request.body.toString()).data, request.headers.authorization]).toEqual([
      "waiting",
      `Basic ${btoa("u:p")}`,
    ]);
    for (const { secret } of [webhook, rotated])
      expect(() => verifiers.standard(request, secret, "Hookwright")).not.toThrow();
  },
);
