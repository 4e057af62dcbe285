// Loaded only while tracing is on. The provider isn't registered globally, where pg-boss and Next.js would find it.
import { ROOT_CONTEXT, SpanKind, SpanStatusCode, trace, type Attributes } from "@opentelemetry/api";
import { parseTraceParent } from "@opentelemetry/core";
import { OTLPTraceExporter as JsonExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { OTLPTraceExporter as ProtobufExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import { defaultResource, detectResources, envDetector, resourceFromAttributes } from "@opentelemetry/resources";
import {
  BatchSpanProcessor,
  ParentBasedSampler,
  TraceIdRatioBasedSampler,
  TracerProvider,
  type SpanExporter,
} from "@opentelemetry/sdk-trace";
import type { Logger } from "pino";
import { publicId } from "@/lib/foundation/ids/public-id";
import type { TracingSettings } from "@/lib/foundation/settings/tracing-settings";
import type { DueDelivery } from "../sql/select-due";
import { nameOf, type Attempted, type Outcome } from "./outcome";

const EXPORTERS = { "http/protobuf": ProtobufExporter, "http/json": JsonExporter };

export interface Traces {
  addSpan(tenantId: string, delivery: DueDelivery, outcome: Outcome): void;
  /** Exports what is left. */
  stop(): Promise<void>;
}

/** The SDK would drop spans in silence. This warns once for each run of failures. */
function withWarnings(exporter: SpanExporter, log: Logger): SpanExporter {
  let isFailing = false;
  return {
    export: (spans, done) =>
      exporter.export(spans, (result) => {
        const { message, code } = (result.error ?? {}) as NodeJS.ErrnoException;
        if (result.error && !isFailing) log.warn({ code, reason: message }, "Couldn't export traces");
        isFailing = !!result.error;
        done(result);
      }),
    shutdown: () => exporter.shutdown(),
  };
}

/** A URL's path may be a credential, and an error's detail may quote the data. Neither is here. */
function attributesOf({ url, attempt, statusCode, error }: Attempted): Attributes {
  const parsed = URL.parse(url);
  return {
    "hookwright.attempt": attempt,
    "server.address": parsed?.hostname,
    "server.port": parsed ? Number(parsed.port || (parsed.protocol === "https:" ? 443 : 80)) : undefined,
    "http.response.status_code": statusCode ?? undefined,
    "error.type": error ?? undefined,
  };
}

export function startTraces(settings: TracingSettings, log: Logger): Traces {
  const { url, protocol, followsParent, ratio, delayMs, maxQueueSize } = settings;
  const exporter = withWarnings(new EXPORTERS[protocol]({ url }), log);
  const root = new TraceIdRatioBasedSampler(ratio);
  const provider = new TracerProvider({
    resource: defaultResource()
      .merge(resourceFromAttributes({ "service.name": "hookwright" }))
      .merge(detectResources({ detectors: [envDetector] })),
    sampler: followsParent ? new ParentBasedSampler({ root }) : root,
    spanProcessors: [new BatchSpanProcessor({ exporter, scheduledDelayMillis: delayMs, maxQueueSize })],
  });
  const tracer = provider.getTracer("hookwright");

  return {
    addSpan(tenantId, delivery, outcome) {
      const parent = delivery.traceParent && parseTraceParent(delivery.traceParent);
      const context = parent ? trace.setSpanContext(ROOT_CONTEXT, { ...parent, isRemote: true }) : ROOT_CONTEXT;
      const attempt = "skipReason" in outcome ? undefined : outcome;
      const startTime = attempt?.startedAt ?? new Date();
      const span = tracer.startSpan("webhook attempt", { kind: SpanKind.CLIENT, startTime }, context);
      if (!span.isRecording()) return;
      span.setAttributes({
        "hookwright.tenant.id": publicId("tenant", tenantId),
        "hookwright.webhook.id": publicId("webhook", delivery.webhookId),
        "hookwright.event.id": publicId("event", delivery.eventId),
        "hookwright.event.type": delivery.type,
        "hookwright.delivery.id": publicId("delivery", delivery.id),
        "hookwright.outcome": nameOf(outcome),
        ...(attempt && attributesOf(attempt)),
      });
      if (outcome.error) span.setStatus({ code: SpanStatusCode.ERROR });
      span.end(new Date(startTime.getTime() + (attempt?.durationMs ?? 0)));
    },
    // A failure has had its warning.
    stop: () => provider.shutdown().catch(() => undefined),
  };
}
