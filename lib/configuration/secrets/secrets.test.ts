import { describe, expect, test } from "vitest";
import { useMailingInstallation } from "@/testing/mailing-installation";
import { newReceiver, newTenant, POLLING, storedId } from "@/testing/tenant";
import { verifiers } from "@/testing/verifiers";

const { app, smtp } = useMailingInstallation({ workers: 2 });
const HOUR = 3_600_000;

function verifies(profile, request, secret) {
  try {
    verifiers[profile](request, secret, "Hookwright");
    return true;
  } catch {
    return false;
  }
}

const endOverlaps = (webhook) =>
  app.sql(
    "update hookwright.signing_secret set expires_at = now() where webhook_id = $1 and expires_at is not null",
    storedId("webhook", webhook.id),
  );

describe("rotating", () => {
  test.each(["standard", "callback"])(
    "%s signs with both secrets for 24 hours, and then erases the old one",
    async (profile) => {
      const tenant = await newTenant(app);
      const { webhook, receiver } = await tenant.addWebhook({ profile });
      const rotated = await tenant.api.post(`/webhooks/${webhook.id}/rotate-secret`);
      expect((Date.parse(rotated.previousExpiresAt) - Date.now()) / HOUR).toBeCloseTo(24, 1);
      await tenant.deliveryWhen(await tenant.publish(), { status: "SUCCESS" });

      await endOverlaps(webhook);
      await app.runTask("tend-secrets");
      await tenant.api.patch(`/webhooks/${webhook.id}`, { description: "An edit, so that the worker reads again" });
      await tenant.publish();

      const requests = await receiver.waitFor(2);
      const accepted = requests.map((request) =>
        [webhook.secret, rotated.secret].map((secret) => verifies(profile, request, secret)),
      );
      expect(accepted).toEqual([
        [true, true],
        [false, true],
      ]);
      const kept = await app.sql(
        "select prefix from hookwright.signing_secret where webhook_id = $1",
        storedId("webhook", webhook.id),
      );
      expect(kept).toEqual([{ prefix: rotated.secretPrefix }]);
    },
  );

  test("a second rotation doesn't cut the first overlap short, and a sixth live secret is refused", async () => {
    const { api } = await newTenant(app);
    const { id } = await api.post("/webhooks", { inbox: true });
    const ends = [];
    for (let count = 1; count < 5; count++)
      ends.unshift((await api.post(`/webhooks/${id}/rotate-secret`)).previousExpiresAt);

    const [{ overlaps }] = (await api.get(`/secrets?webhookId=${id}`)).data;
    expect(overlaps.map(({ expiresAt }) => expiresAt)).toEqual(ends);
    expect((await api.request("POST", `/webhooks/${id}/rotate-secret`)).status).toBe(409);
  });

  test("a plugin that is still on an older secret gets its event, and the console is told", async () => {
    const tenant = await newTenant(app);
    const { webhook, receiver } = await tenant.addWebhook({ profile: "plugin" });
    let installed = webhook.secret;
    receiver.answerWith((request, response) =>
      response.writeHead(verifies("plugin", request, installed) ? 200 : 401).end(),
    );
    await tenant.api.post(`/webhooks/${webhook.id}/rotate-secret`);
    const newest = await tenant.api.post(`/webhooks/${webhook.id}/rotate-secret`);
    const inUse = async () =>
      (await tenant.api.get("/secrets?kind=webhook")).data[0].overlaps.map(({ receiverUsesIt }) => receiverUsesIt);

    const { executions } = await tenant.deliveryWhen(await tenant.publish(), { status: "SUCCESS", attempts: 1 });
    expect(executions.map(({ attempt, statusCode }) => [attempt, statusCode])).toEqual([
      [1, 401],
      [1, 401],
      [1, 200],
    ]);
    expect(new Set(receiver.requests.map(({ headers }) => headers["x-hookwright-nonce"])).size).toBe(3);
    expect(await inUse()).toEqual([false, true]);

    installed = newest.secret;
    expect((await tenant.deliveryWhen(await tenant.publish(), { status: "SUCCESS" })).executions).toHaveLength(1);
    expect(await inUse()).toEqual([false, false]);
    installed = "none of them";
    expect(
      (await tenant.deliveryWhen(await tenant.publish(), { status: "FAILED", attempts: 1 })).executions,
    ).toHaveLength(3);
  });

  test("the automation secret and an auth config change at once", async () => {
    const tenant = await newTenant(app);
    const config = await tenant.api.post("/auth-configs", { name: "B", type: "BASIC", username: "u", password: "old" });
    const { receiver } = await tenant.addWebhook({ profile: "automation", authConfigIds: [config.id] });
    const brought = "brought-along-by-the-receiver";
    expect(await tenant.api.post("/automation-secret/rotate", { secret: brought })).toMatchObject({
      previousExpiresAt: null,
    });
    expect((await tenant.api.request("POST", `/auth-configs/${config.id}/rotate`, { password: "old" })).status).toBe(
      422,
    );
    await tenant.api.post(`/auth-configs/${config.id}/rotate`, { password: "new" });
    await tenant.publish();

    const [request] = await receiver.waitFor(1);
    expect([verifies("automation", request, brought), request.headers.authorization]).toEqual([
      true,
      `Basic ${btoa("u:new")}`,
    ]);
  });

  test("a replay after a new URL and a new secret uses both", async () => {
    const tenant = await newTenant(app);
    const { webhook, receiver } = await tenant.addWebhook({ profile: "plugin" }, 404);
    const { id } = await tenant.deliveryWhen(await tenant.publish(), { status: "FAILED" });
    const moved = await newReceiver();
    await tenant.api.patch(`/webhooks/${webhook.id}`, { url: moved.url });
    const { secret } = await tenant.api.post(`/webhooks/${webhook.id}/rotate-secret`);
    await tenant.api.post(`/deliveries/${id}/replay`);

    const { executions } = await tenant.deliveryWhen(id, { status: "SUCCESS" });
    expect(verifies("plugin", moved.requests[0], secret)).toBe(true);
    expect(executions.map(({ url }) => url)).toEqual([receiver.url, moved.url]);
  });
});

test("revoking ends every old secret, even for deliveries that a worker has read, and tells owners and admins", async () => {
  const tenant = await newTenant(app, { name: "Acme" });
  const [owner, admin, viewer] = await Promise.all(["OWNER", "ADMIN", "VIEWER"].map((role) => tenant.signIn(role)));
  const held = [];
  const { webhook, receiver } = await tenant.addWebhook({ code: "crm", maxConcurrency: 1 }, (_, response) =>
    held.push(response),
  );
  const rotated = await tenant.api.post(`/webhooks/${webhook.id}/rotate-secret`);
  await tenant.api.post("/events/batch", { events: [1, 2, 3].map((data) => ({ type: "a", data })) });
  await receiver.waitFor(1);

  expect(
    (await admin.request("POST", `/webhooks/${webhook.id}/revoke-secret`, { secret: rotated.secret })).status,
  ).toBe(422);
  const revoked = await admin.post(`/webhooks/${webhook.id}/revoke-secret`);
  receiver.answerWith(200);
  held[0].end();

  for (const request of (await receiver.waitFor(3)).slice(1)) {
    expect([webhook, rotated, revoked].map(({ secret }) => verifies("standard", request, secret))).toEqual([
      false,
      false,
      true,
    ]);
  }
  const mail = { subject: "[Acme] The signing secret of crm was revoked", text: expect.stringContaining(admin.email) };
  await expect
    .poll(() => [owner, admin].map(({ email }) => smtp.mailsTo(email)), POLLING)
    .toMatchObject([[mail], [mail]]);
  expect(smtp.mailsTo(viewer.email)).toEqual([]);
  expect((await viewer.get("/audit-log")).data[0]).toMatchObject({
    action: "webhook.secret_revoked",
    actorName: admin.email,
    address: "127.0.0.1",
    targetId: webhook.id,
  });
});

test.each([
  ["standard", 200, 200],
  ["plugin", 409, 200],
  ["callback", 409, 200],
  ["automation", 409, 409],
  ["partner", 409, 409],
])("a %s webhook answers %i to a reveal and %i to a rotation", async (profile, revealStatus, rotateStatus) => {
  const admin = await (await newTenant(app)).signIn("ADMIN");
  const { id, secret } = await admin.post("/webhooks", { inbox: true, profile });
  const reveal = await admin.request("POST", `/webhooks/${id}/reveal-secret`);

  expect([reveal.status, reveal.headers.get("cache-control")]).toEqual([revealStatus, "no-store"]);
  expect(reveal.body.secret).toBe(revealStatus === 200 ? secret : undefined);
  expect((await admin.get("/audit-log?action=webhook.secret_revealed")).data).toHaveLength(
    revealStatus === 200 ? 1 : 0,
  );
  expect((await admin.request("POST", `/webhooks/${id}/rotate-secret`)).status).toBe(rotateStatus);
});

test("a value that is 90 days old is due, with one notice and one e-mail, until it is rotated", async () => {
  const tenant = await newTenant(app);
  const admin = await tenant.signIn("ADMIN");
  const webhook = await admin.post("/webhooks", { inbox: true, code: "crm" });
  const config = await admin.post("/auth-configs", {
    name: "Mac",
    type: "HMAC",
    location: { in: "HEADER", name: "X-Mac" },
  });
  const ageTo = (days) =>
    app.sql(
      `with secrets as (update hookwright.signing_secret set created_at = now() - make_interval(days => $2) where tenant_id = $1)
       update hookwright.tenant_auth_config set value_set_at = now() - make_interval(days => $2) where tenant_id = $1`,
      storedId("tenant", tenant.id),
      days,
    );
  const due = async () => (await admin.get("/secrets?due=true")).data.map(({ name }) => name);
  const notices = async () => (await admin.get("/notifications")).data.map(({ kind }) => kind);

  await ageTo(89);
  await app.runTask("tend-secrets");
  expect([await due(), await notices()]).toEqual([[], []]);

  await ageTo(90);
  await Promise.all([app.runTask("tend-secrets"), app.runTask("tend-secrets")]);
  expect([await due(), await notices()]).toEqual([
    ["Mac", "crm"],
    ["rotation_due", "rotation_due"],
  ]);
  await expect
    .poll(() => smtp.mailsTo(admin.email), POLLING)
    .toMatchObject([{ text: expect.stringMatching(/crm[^]*Mac|Mac[^]*crm/) }]);

  await admin.post(`/webhooks/${webhook.id}/rotate-secret`);
  const { value } = await admin.post(`/auth-configs/${config.id}/rotate`);
  await app.runTask("tend-secrets");
  expect([await due(), await notices()]).toEqual([[], []]);
  expect(await admin.post(`/auth-configs/${config.id}/reveal`)).toEqual({ value });
});
