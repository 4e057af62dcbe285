import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { storedText } from "@/testing/stored-text";
import { newReceiver, newTenant, POLLING } from "@/testing/tenant";
import { verifiers } from "@/testing/verifiers";

const app = useInstallation();
const DATA = '{"job": 9007199254740993, "url":null}';

async function withRefresh(answer, webhookFields = {}) {
  const tenant = await newTenant(app);
  const service = await newReceiver(answer);
  const type = await tenant.api.post("/event-types", { name: "job.done", refreshUrl: `${service.url}/refresh` });
  const hook = await tenant.addWebhook({ profile: "automation", ...webhookFields });
  const publishRaw = async (data = DATA) =>
    (await tenant.api.post("/events", `{"type":"job.done","data":${data}}`)).deliveries[0].id;
  return { ...tenant, ...hook, service, type, publishRaw };
}

const linkFor = ({ body }, response) =>
  response.end(`{"url":"https://files.test/signed-link-${JSON.parse(body).attempt}","ttl":1.0}`);

test("each attempt gets its own fresh members, which are named in the history and stored nowhere", async () => {
  const { receiver, service, type, publishRaw, deliveryWhen, skipWait } = await withRefresh(linkFor);
  receiver.answerWith(({ body }, response) => response.writeHead(500).end(body));
  const id = await publishRaw();
  const { eventId } = await deliveryWhen(id, { attempts: 1 });
  await skipWait(id);
  const { executions } = await deliveryWhen(id, { attempts: 2 });

  expect(receiver.requests.map(({ body }) => body.toString())).toEqual(
    [1, 2].map((n) => `{"job": 9007199254740993, "url":"https://files.test/signed-link-${n}","ttl":1.0}`),
  );
  expect(service.requests[0].body.toString()).toBe(`{"id":"${eventId}","type":"job.done","attempt":1,"data":${DATA}}`);
  expect(() => verifiers.standard(service.requests[0], type.refreshSecret, "Hookwright")).not.toThrow();
  expect(executions).toMatchObject(Array(2).fill({ requestBody: DATA, refreshedMembers: ["url", "ttl"] }));
  expect(await storedText(app)).not.toContain("signed-link");
});

test("a test inbox keeps them encrypted, and shows them to no viewer", async () => {
  const { api, signIn, publishRaw } = await withRefresh(linkFor);
  const path = `/webhooks/${(await api.post("/webhooks", { inbox: true, profile: "partner" })).id}/inbox`;
  await publishRaw();
  await expect
    .poll(async () => (await api.get(path)).requests, POLLING)
    .toMatchObject([{ bodyStart: expect.stringContaining("signed-link") }]);

  const viewer = await signIn("VIEWER");
  const { requests } = await viewer.get(path);
  expect([requests[0].bodyStart, (await viewer.get(`/inbox-requests/${requests[0].id}`)).body]).toEqual([
    "[masked]",
    "[masked]",
  ]);
  expect(await storedText(app)).not.toContain("signed-link");
});

test.each([
  [425, '{"code":"audio_not_uploaded"}', "audio_not_uploaded"],
  [425, '{"code":"blocked_private_address"}', "payload_not_ready"],
  [425, '{"code":"<b>"}', "payload_not_ready"],
  [404, '{"code":"audio_not_uploaded"}', "payload_not_ready"],
  [200, "[]", "payload_not_ready"],
  [200, '{"url":', "payload_not_ready"],
  [201, "{}", "payload_not_ready"],
])("%i %s fails the attempt as %s, unsent and retryable", async (status, body, lastError) => {
  const { api, webhook, receiver, publishRaw, deliveryWhen } = await withRefresh((_, response) =>
    response.writeHead(status).end(body),
  );
  const delivery = await deliveryWhen(await publishRaw(), { attempts: 1 });
  expect(delivery).toMatchObject({ status: "RETRY_FAILED", lastError, executions: [{ requestBody: null }] });
  expect([receiver.requests, (await api.get(`/webhooks/${webhook.id}`)).health.state]).toEqual([[], "unused"]);
});

test("data that is no object, and a type whose refresh URL was taken off, go out as they are", async () => {
  const { api, type, receiver, service, publishRaw } = await withRefresh(500, { ordered: true });
  await publishRaw("[1]");
  await receiver.waitFor(1);
  expect(await api.patch(`/event-types/${type.id}`, { refreshUrl: null })).toMatchObject({ refreshUrl: null });
  await publishRaw();

  expect((await receiver.waitFor(2)).map(({ body }) => body.toString())).toEqual(["[1]", DATA]);
  expect([service.requests, (await api.get("/secrets?kind=refresh")).data]).toEqual([[], []]);
});

test("a refresh URL obeys the destination rules, and its secret lives as a standard one does", async () => {
  const { api, signIn, type, service, receiver, publishRaw } = await withRefresh(linkFor);
  const admin = await signIn("ADMIN");
  const path = `/event-types/${type.id}`;
  for (const refreshUrl of ["http://127.0.0.1/", "https://10.0.0.1/"]) {
    expect((await api.request("PATCH", path, { refreshUrl })).body.error.fields).toHaveProperty("refreshUrl");
  }
  expect(await api.get(path)).not.toHaveProperty("refreshSecret");
  expect(await admin.post(`${path}/reveal-secret`)).toEqual({ secret: type.refreshSecret });

  const { secret: automationSecret } = await api.post("/automation-secret/rotate");
  const rotated = await api.post(`${path}/rotate-secret`);
  await publishRaw();
  const [request] = await receiver.waitFor(1);
  expect(() => verifiers.automation(request, automationSecret, "Hookwright")).not.toThrow();
  for (const secret of [type.refreshSecret, rotated.secret])
    expect(() => verifiers.standard(service.requests[0], secret, "Hookwright")).not.toThrow();
  expect((await api.get("/secrets?kind=refresh")).data).toMatchObject([
    { name: "job.done", eventTypeId: type.id, overlaps: [{}] },
  ]);
});
