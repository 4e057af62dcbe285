// Compiled and run beside each installed package, as a user's own code is.
import { createClient, HookwrightError, rawJson, verify, type Schemas } from "hookwright";

const DATA = '{"id":9007199254740993}';
const WRITTEN_OUT = {
  name: "written-out",
  body: { data: "{data}" },
  headers: { "webhook-id": "{eventId}", "webhook-timestamp": "{timestamp}", "webhook-signature": "v1,{signatures}" },
  signature: { algorithm: "hmac-sha256", content: "{eventId}.{timestamp}.{body}", encoding: "base64", key: "base64" },
};

/** Publishes an event to a test inbox, and checks the request that arrives there. */
export async function deliverEvent(url: string, apiKey: string): Promise<void> {
  const client = createClient({ url, apiKey });
  const webhook = await client.POST("/webhooks", { body: { inbox: true } });
  const params = { path: { id: webhook.id } };
  const event = await client.publish({ type: "invoice.paid", data: rawJson(DATA) }, { tenant: "acme" });

  const delivered: Schemas["Delivery"][] = [];
  for (let tries = 0; delivered.length === 0; tries++) {
    if (tries === 300) throw new Error("The event wasn't delivered.");
    await new Promise((resolve) => setTimeout(resolve, 100));
    const successes = client.list("/deliveries", { tenant: "acme", params: { query: { status: ["SUCCESS"] } } });
    for await (const delivery of successes) delivered.push(delivery);
  }
  const { requests } = await client.GET("/webhooks/{id}/inbox", { params });
  const { body, headers } = await client.GET("/inbox-requests/{id}", { params: { path: { id: requests[0].id } } });
  const { id, payload } = verify({ body, headers, secret: webhook.secret });
  if (id !== event.id || payload.type !== "invoice.paid" || !body.includes(DATA)) throw new Error(`Got ${body}`);

  // A profile may be given as the API has it, or as a plain constant.
  for await (const profile of client.list("/profiles")) {
    if (profile.name === "standard") verify({ body, headers, secret: webhook.secret, profile });
  }
  verify({ body, headers, secret: webhook.secret, profile: WRITTEN_OUT });

  // The samples are read from the package's folder.
  const samples = await client.GET("/webhooks/{id}/samples", { params });
  if (samples.data.length === 0) throw new Error("There are no sample receivers.");
  const refusal: unknown = await client.GET("/events/{id}", { params }).catch((error: unknown) => error);
  if (!(refusal instanceof HookwrightError && refusal.status === 404)) throw new Error("No refusal was thrown.");
}

/** Never called: the compiler must refuse each of these. */
export async function mistakes(client: ReturnType<typeof createClient>): Promise<unknown[]> {
  return [
    // @ts-expect-error There is no such path.
    await client.GET("/nowhere"),
    // @ts-expect-error The id is missing.
    await client.GET("/webhooks/{id}"),
    // @ts-expect-error There is no such status.
    await client.POST("/webhooks", { body: { status: "other" } }),
    // @ts-expect-error The body is missing.
    await client.PUT("/platform/profiles/{id}", { params: { path: { id: "legacy" } } }),
    // @ts-expect-error A tenant is named by text.
    await client.GET("/webhooks", { tenant: 7 }),
    // @ts-expect-error This is no list.
    client.list("/branding"),
    // @ts-expect-error A search has no further pages.
    client.pages("/search", { params: { query: { q: "order" } } }),
    // @ts-expect-error The list's id is missing.
    client.list("/webhooks/{id}/deliveries"),
    // @ts-expect-error There is no such filter.
    client.list("/events", { params: { query: { colour: "red" } } }),
    // @ts-expect-error A page has no such field.
    (await client.pages("/events").next()).value?.total,
    // @ts-expect-error A list has no such field.
    (await client.GET("/webhooks")).total,
    // @ts-expect-error The data is missing.
    await client.publish({ type: "invoice.paid" }),
    // @ts-expect-error The body was parsed.
    verify({ body: { id: "evt_1" }, headers: new Headers(), secret: "" }),
    // @ts-expect-error Only the callback profile has this member.
    verify({ body: "", headers: {}, secret: "", profile: "plugin" }).payload.attempt,
  ];
}
