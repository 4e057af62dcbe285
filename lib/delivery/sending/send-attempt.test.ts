import { createHmac } from "node:crypto";
import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newTenant } from "@/testing/tenant";

const app = useInstallation();

test("every request has one Accept header, which a fixed header may set", async () => {
  const tenant = await newTenant(app);
  const firewall = ({ headers }, response) => response.writeHead(headers.accept ? 200 : 403).end(headers.accept);
  await tenant.addWebhook({ events: ["plain"] }, firewall);
  await tenant.addWebhook({ events: ["own"], headers: { accept: "application/json" } }, firewall);
  for (const [type, responseBody] of [
    ["plain", "*/*"],
    ["own", "application/json"],
  ]) {
    await tenant.deliveryWhen(await tenant.publish({ type }), { status: "SUCCESS", executions: [{ responseBody }] });
  }
});

test("of fixed headers, only those that can be a credential are masked in a response", async () => {
  const tenant = await newTenant(app);
  const headers = { "X-Debug": "true", "X-Key": "k1", "X-Other": "Zq9xT7mW2v" };
  await tenant.addWebhook({ headers }, (_, response) => response.end('{"ok":true,"got":["k1","Zq9xT7mW2v"]}'));
  const { executions } = await tenant.deliveryWhen(await tenant.publish(), { status: "SUCCESS" });
  expect(executions[0].responseBody).toBe('{"ok":true,"got":["[masked]","[masked]"]}');
  expect(executions[0].requestHeaders["X-Debug"]).toBe("[masked]");
});

test("a plugin that refuses the new signature with 403 gets the older one", async () => {
  const tenant = await newTenant(app);
  const { webhook, receiver } = await tenant.addWebhook({ profile: "plugin" });
  receiver.answerWith(({ headers, body }, response) => {
    const mac = createHmac("sha256", webhook.secret)
      .update(`${headers["x-hookwright-timestamp"]}.${body}`)
      .digest("hex");
    response.writeHead(headers["x-hookwright-signature"] === `sha256=${mac}` ? 200 : 403).end();
  });
  await tenant.api.post(`/webhooks/${webhook.id}/rotate-secret`);
  const executions = [403, 200].map((statusCode) => ({ statusCode, url: webhook.url }));
  await tenant.deliveryWhen(await tenant.publish(), { status: "SUCCESS", attempts: 1, executions });
});
