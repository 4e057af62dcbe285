// Compiled and run beside the installed package, as a user's own code is.
import { createClient, HookwrightError, rawJson, verify, type Schemas } from "hookwright";

const DATA = '{"id":9007199254740993}';

/** Publishes an event to a test inbox, and checks the request that arrives there. */
export async function deliverEvent(url: string, apiKey: string): Promise<void> {
  const client = createClient({ url, apiKey });
  const webhook = await client.POST("/webhooks", { body: { inbox: true } });
  const params = { path: { id: webhook.id } };
  const event = await client.publish({ type: "invoice.paid", data: rawJson(DATA) });

  let delivered: Schemas["Delivery"][] = [];
  for (let tries = 0; delivered.length === 0; tries++) {
    if (tries === 300) throw new Error("The event wasn't delivered.");
    await new Promise((resolve) => setTimeout(resolve, 100));
    delivered = (await client.GET("/deliveries", { params: { query: { status: ["SUCCESS"] } } })).data;
  }
  const { requests } = await client.GET("/webhooks/{id}/inbox", { params });
  const { body, headers } = await client.GET("/inbox-requests/{id}", { params: { path: { id: requests[0].id } } });
  const { id, payload } = verify({ body, headers, secret: webhook.secret });
  if (id !== event.id || payload.type !== "invoice.paid" || !body.includes(DATA)) throw new Error(`Got ${body}`);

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
    // @ts-expect-error There is no such profile.
    await client.POST("/webhooks", { body: { profile: "other" } }),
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
