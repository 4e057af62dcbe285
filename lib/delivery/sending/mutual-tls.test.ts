import { expect, test } from "vitest";
import { sealCredential } from "@/lib/configuration/auth-configs/stored-credential";
import { issueCertificate, newAuthority, type Certificate } from "@/testing/certificates";
import { useInstallation } from "@/testing/installation";
import { storedText } from "@/testing/stored-text";
import { newReceiver, newTenant, storedId } from "@/testing/tenant";

const app = useInstallation({ settings: { egressAddresses: ["203.0.113.7"] } });
const root = newAuthority("Private root");
const issuer = newAuthority("Private intermediate", root);

function clientPair(subject: string, options = {}) {
  const { cert, key } = issueCertificate({ subject, issuer, ...options });
  return { certificate: cert + issuer.cert, privateKey: key };
}

const newDemandingReceiver = (own: Certificate = issueCertificate({ issuer: root })) =>
  newReceiver(200, { ...own, ca: root.cert, requestCert: true, rejectUnauthorized: true });

async function connect(url: string, pair?: object, caCertificate: string | null = root.cert) {
  const tenant = await newTenant(app);
  const config = pair && (await tenant.api.post("/auth-configs", { type: "mtls", name: "Us", ...pair }));
  const webhook = await tenant.api.post("/webhooks", { url, caCertificate, authConfigIds: config ? [config.id] : [] });
  return {
    ...tenant,
    config,
    webhook,
    path: `/auth-configs/${config?.id}`,
    test: () => tenant.api.post("/webhooks/test-signature", { webhookId: webhook.id }),
  };
}

test("no connection or TLS session is shared between identities or trust settings", async () => {
  const { url, requests, server } = await newDemandingReceiver();
  const resumed = [];
  server.on("secureConnection", (socket) => resumed.push(socket.isSessionReused()));
  const pair = clientPair("ada");
  const [ada, bob, anonymous, distrusting] = await Promise.all([
    connect(url, pair),
    connect(url, clientPair("bob")),
    connect(url),
    connect(url, pair, null),
  ]);

  // The second round finds no open connections, but sessions to resume.
  for (let round = 0; round < 2; round++) {
    for (const each of [ada, bob, ada]) expect(await each.test()).toMatchObject({ statusCode: 200 });
    expect(await anonymous.test()).toMatchObject({
      error: "client_certificate_refused",
      errorDetail: "The receiver demands a client certificate.",
    });
    expect(await distrusting.test()).toMatchObject({ error: "tls_failure" });
    server.closeAllConnections();
  }
  expect(requests.map(({ client }) => client).join()).toBe("ada,bob,ada,ada,bob,ada");
  expect(resumed).toEqual([false, false, true, true]);

  const { checks } = await ada.api.post(`/webhooks/${ada.webhook.id}/check-up`);
  expect(checks.find(({ name }) => name === "wrong_credential")).toMatchObject({
    title: "No client certificate",
    result: "passed",
  });
  expect(await (await ada.openPortal("VIEWER")).get("/egress-addresses")).toEqual({ addresses: ["203.0.113.7"] });
});

test("a private authority is trusted for the webhook's URL alone, and may be an intermediate", async () => {
  const receiver = await newReceiver(200, issueCertificate({ issuer }));
  const { api, webhook, test } = await connect(
    receiver.url,
    undefined,
    `subject=CN=x\r\n${issuer.cert.replaceAll("\n", "\r\n")}`,
  );
  expect(webhook.caCertificate).toBe(issuer.cert);
  expect(await test()).toMatchObject({ statusCode: 200 });
  const login = await api.post("/auth-configs", {
    type: "OAUTH2",
    name: "L",
    tokenUrl: receiver.url,
    clientId: "a",
    clientSecret: "b",
  });
  await api.patch(`/webhooks/${webhook.id}`, { authConfigIds: [login.id] });
  expect(await test()).toMatchObject({
    error: "token_unavailable",
    errorDetail: expect.stringContaining("tls_failure"),
  });
});

test("a certificate is reminded of once, named when it has expired, and rotated like any secret", async () => {
  const { url, requests } = await newDemandingReceiver();
  const first = clientPair("first", { daysLeft: 0.5 });
  const { api, config, path, test, publish, deliveryWhen, signIn } = await connect(url, first);
  expect(config).toMatchObject({ hint: "CN=first", certificate: first.certificate });
  expect((Date.parse(config.expiresAt) - Date.now()) / 3_600_000).toBeCloseTo(12, 0);
  await deliveryWhen(await publish(), { status: "SUCCESS" });
  for (let turn = 0; turn < 2; turn++) await app.runTask("tend-secrets");
  expect((await api.get("/notifications")).data).toMatchObject([
    { title: expect.stringMatching(/^The client certificate "Us" expires on \d/) },
  ]);
  expect((await api.get("/secrets?due=true")).data).toMatchObject([
    { type: "MTLS", rotationDue: true, expiresAt: config.expiresAt },
  ]);

  const id = storedId("authConfig", config.id);
  const expired = sealCredential(app.services.keyring, id, { type: "MTLS", ...clientPair("old", { expired: true }) });
  await app.services.db.authConfig.update({ where: { id }, data: expired });
  expect(await test()).toMatchObject({
    error: "client_certificate_refused",
    errorDetail: expect.stringContaining("expired on"),
  });
  await api.patch(path, { name: "Still ours" });

  const second = clientPair("second");
  await api.post("/rotations", {
    secretId: (await api.get("/secrets?kind=auth_config")).data[0].id,
    pause: false,
    ...second,
  });
  await app.sql(
    "update hookwright.tenant_auth_config set value_set_at = now() - interval '100 days' where id = $1",
    id,
  );
  await app.runTask("tend-secrets");
  expect([(await api.get("/notifications")).data, (await api.get("/secrets?due=true")).data]).toEqual([[], []]);
  await deliveryWhen(await publish(), { status: "SUCCESS" });
  expect(requests.map(({ client }) => client)).toEqual(["first", "second"]);

  expect(await (await signIn("ADMIN")).post(`${path}/reveal`)).toEqual({ privateKey: second.privateKey });
  expect(JSON.stringify(await api.get("/auth-configs")) + (await storedText(app))).not.toContain("PRIVATE KEY");
  expect((await api.request("POST", `${path}/revoke`, second)).body.error.fields).toEqual({
    privateKey: expect.stringContaining("leaked"),
  });
});

test("a pair is checked when it is saved, and a webhook has one at most", async () => {
  const { url } = await newDemandingReceiver();
  const { cert, key } = issueCertificate({ issuer });
  const bundle = issuer.cert + key + cert;
  const { api, config, webhook, test } = await connect(url, { certificate: bundle, privateKey: bundle });
  expect(config.certificate).toBe(cert + issuer.cert);
  expect(await test()).toMatchObject({ statusCode: 200 });

  const save = (pair: object) => api.request("POST", "/auth-configs", { type: "MTLS", name: "Other", ...pair });
  const refusal = async (pair: object) => (await save(pair)).body.error.fields;
  expect(await refusal({ certificate: key, privateKey: cert })).toEqual({
    certificate: "This is a private key, not a certificate.",
    privateKey: "This is a certificate, not a private key.",
  });
  expect(await refusal({ certificate: cert, privateKey: root.key })).toEqual({
    privateKey: expect.stringContaining("doesn't belong"),
  });
  expect(await refusal(clientPair("old", { expired: true }))).toEqual({
    certificate: expect.stringContaining("expired on"),
  });

  const stranger = (await save(clientPair("stranger", { selfSigned: true }))).body;
  const use = (...authConfigIds: string[]) => api.request("PATCH", `/webhooks/${webhook.id}`, { authConfigIds });
  expect((await use(config.id, stranger.id)).body.error.fields.authConfigIds).toContain("client certificate");
  await use(stranger.id);
  expect(await test()).toMatchObject({ statusCode: null, errorDetail: expect.stringContaining("client certificate") });
});
