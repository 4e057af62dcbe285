import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { trace } from "@opentelemetry/api";
import { expect, onTestFinished, test, vi } from "vitest";
import { parseSettings } from "@/lib/foundation/settings/parse-settings";
import { useInstallation } from "@/testing/installation";
import { newReceiver, newTenant, storedId } from "@/testing/tenant";

const app = useInstallation({ workers: 0 });
const [TRACE, PARENT] = ["4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7"];
const SAMPLED = `00-${TRACE}-${PARENT}-01`;
const EVENT = { type: "order.created", data: { card: "payload-text" } };

/** A collector, and a worker that exports to it only as it stops. */
async function startTracing(variables) {
  const exports = [];
  const server = createServer(async (request, response) => {
    exports.push({ url: request.url, headers: request.headers, body: await buffer(request) });
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const OTEL_EXPORTER_OTLP_ENDPOINT = `http://127.0.0.1:${server.address().port}/otlp/`;
  const given = { OTEL_EXPORTER_OTLP_ENDPOINT, OTEL_BSP_SCHEDULE_DELAY: "600000", ...variables };
  for (const [name, value] of Object.entries(given)) vi.stubEnv(name, value);
  app.settings.tracing = parseSettings(given).tracing;
  const worker = await app.addWorker();
  onTestFinished(async () => {
    await worker.stop();
    server.close();
    vi.unstubAllEnvs();
    app.settings.tracing = null;
  });
  return { flush: () => worker.stop().then(() => exports) };
}

const plain = (attributes) => Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));

async function publish({ api }, traceparent, event = EVENT) {
  return (await api.with({ traceparent }).post("/events", event)).deliveries[0].id;
}

test("each attempt is a span under its publisher's, with ids and codes alone", async () => {
  const { flush } = await startTracing({
    OTEL_EXPORTER_OTLP_PROTOCOL: "http/json",
    OTEL_EXPORTER_OTLP_HEADERS: "x-team=a%20b",
    OTEL_SERVICE_NAME: "hooks",
  });
  const tenant = await newTenant(app);
  const receiver = await newReceiver(500);
  const webhook = await tenant.api.post("/webhooks", {
    url: `${receiver.url}/path-token`,
    filter: { type: EVENT.type },
  });
  const retried = await publish(tenant, SAMPLED);
  const { eventId } = await tenant.deliveryWhen(retried, { status: "RETRY_FAILED" });
  receiver.answerWith(200);
  await tenant.skipWait(retried);
  const batch = { events: [EVENT, { ...EVENT, type: "other" }] };
  const { events } = await tenant.api
    .with({ traceparent: `cc-${TRACE}-${PARENT}-01-more` })
    .post("/events/batch", batch);
  const [inBatch, skipped] = events.map(({ deliveries }) => deliveries[0].id);
  const unsampled = await publish(tenant, `00-${TRACE}-${PARENT}-00`);
  const malformed = [];
  for (const header of [
    SAMPLED.toUpperCase(),
    `${SAMPLED}-more`,
    `ff${SAMPLED.slice(2)}`,
    `00-${TRACE}-${"0".repeat(16)}-00`,
  ]) {
    malformed.push(await publish(tenant, header));
  }
  for (const id of [retried, inBatch, unsampled, ...malformed]) await tenant.deliveryWhen(id, { status: "SUCCESS" });
  await tenant.deliveryWhen(skipped, { status: "SKIPPED" });
  expect(trace.getTracer("another library").startSpan("its own").isRecording()).toBe(false);

  const [{ url, headers, body }] = await flush();
  expect([url, headers["x-team"]]).toEqual(["/otlp/v1/traces", "a b"]);
  expect(String(body)).not.toMatch(/payload-text|path-token/);
  const [{ resource, scopeSpans }] = JSON.parse(body).resourceSpans;
  expect(plain(resource.attributes)["service.name"]).toBe("hooks");
  const spans = scopeSpans.flatMap(({ spans }) => spans).map((span) => ({ ...span, ...plain(span.attributes) }));
  const spansOf = (id) => spans.filter((span) => span["hookwright.delivery.id"] === id);
  const child = { traceId: TRACE, parentSpanId: PARENT, "hookwright.webhook.id": webhook.id };
  expect(spansOf(retried)).toMatchObject([
    { ...child, "hookwright.attempt": 1, "hookwright.outcome": "retry", "error.type": "http_500", status: { code: 2 } },
    { ...child, "hookwright.event.id": eventId, "http.response.status_code": 200, "server.port": receiver.port },
  ]);
  expect([inBatch, skipped].flatMap(spansOf)).toMatchObject([child, { ...child, "hookwright.outcome": "skipped" }]);
  expect(malformed.flatMap(spansOf).map(({ parentSpanId }) => parentSpanId)).toEqual(malformed.map(() => undefined));
  expect(spans).toHaveLength(8);
});

test("protobuf is the default, and a sampler may overrule the publisher", async () => {
  const { flush } = await startTracing({ OTEL_TRACES_SAMPLER: "always_on" });
  const tenant = await newTenant(app);
  await tenant.addWebhook();
  const id = await publish(tenant, `00-${TRACE}-${PARENT}-00`);
  await tenant.deliveryWhen(id, { status: "SUCCESS" });
  const [{ headers, body }] = await flush();
  expect(headers["content-type"]).toBe("application/x-protobuf");
  // A span's first field is its trace's id, and its fourth its parent's.
  expect(body.toString("hex")).toMatch(new RegExp(`0a10${TRACE}.*2208${PARENT}`));
  expect(String(body)).toContain(id);
});

test("with tracing off, no traceparent is stored", async () => {
  const { api } = await newTenant(app);
  const { id } = await api.with({ traceparent: SAMPLED }).post("/events", EVENT);
  const stored = await app.sql(
    "select trace_parent from hookwright.webhook_event where id = $1",
    storedId("event", id),
  );
  expect(stored).toEqual([{ trace_parent: null }]);
});
