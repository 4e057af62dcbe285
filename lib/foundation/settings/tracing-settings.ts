// OpenTelemetry's standard variables. Its exporter reads the rest itself: headers, timeout, compression and certificates.
import { z } from "zod";
import { serviceUrl, wholeNumber } from "./setting-values";

const PROTOCOLS = ["http/protobuf", "http/json"] as const;
const SAMPLERS = ["always_on", "always_off", "traceidratio"].flatMap((name) => [name, `parentbased_${name}`]);

export interface TracingSettings {
  url: string;
  protocol: (typeof PROTOCOLS)[number];
  /** Whether a publisher's decision to sample holds. */
  followsParent: boolean;
  /** The share of the other traces that is sampled. */
  ratio: number;
  delayMs: number | undefined;
  maxQueueSize: number | undefined;
}

function oneOf<const Name extends string>(names: readonly Name[]): z.ZodType<Name, string> {
  const error = ({ input }: { input: unknown }): string => `must be one of ${names.join(", ")}, not "${String(input)}"`;
  return z.string().toLowerCase().pipe(z.enum(names, { error }));
}

const endpoint = serviceUrl(["http", "https"], "http://localhost:4318");
const isRatio = (text: string): boolean => Number(text) >= 0 && Number(text) <= 1;

const schema = z.object({
  OTEL_TRACES_EXPORTER: oneOf(["otlp", "none"]).optional(),
  OTEL_EXPORTER_OTLP_ENDPOINT: endpoint.optional(),
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: endpoint.optional(),
  OTEL_EXPORTER_OTLP_PROTOCOL: oneOf(PROTOCOLS).default("http/protobuf"),
  OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: oneOf(PROTOCOLS).optional(),
  OTEL_TRACES_SAMPLER: oneOf(SAMPLERS).default("parentbased_always_on"),
  OTEL_TRACES_SAMPLER_ARG: z.string().refine(isRatio, "must be a number from 0 to 1, such as 0.25").default("1"),
  OTEL_BSP_SCHEDULE_DELAY: wholeNumber(0, 3_600_000).optional(),
  OTEL_BSP_MAX_QUEUE_SIZE: wholeNumber(1, 1_000_000).optional(),
});

export const TRACING_SETTING_NAMES: string[] = ["OTEL_SDK_DISABLED", ...Object.keys(schema.shape)];

/** From trimmed variables. `tracing` is null if it is off. What has no effect isn't checked: it may be another program's. */
export function parseTracing(variables: Record<string, string | undefined>): {
  tracing: TracingSettings | null;
  problems: string[];
} {
  const given = { ...variables };
  if (/^true$/i.test(given.OTEL_SDK_DISABLED ?? "") || /^none$/i.test(given.OTEL_TRACES_EXPORTER ?? "")) {
    return { tracing: null, problems: [] };
  }
  if (given.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT) delete given.OTEL_EXPORTER_OTLP_ENDPOINT;
  if (given.OTEL_EXPORTER_OTLP_TRACES_PROTOCOL) delete given.OTEL_EXPORTER_OTLP_PROTOCOL;
  if (!/ratio$/i.test(given.OTEL_TRACES_SAMPLER ?? "")) delete given.OTEL_TRACES_SAMPLER_ARG;
  const { data, error } = schema.safeParse(given);
  if (error)
    return { tracing: null, problems: error.issues.map(({ path, message }) => `${String(path[0])} ${message}`) };

  const base = data.OTEL_EXPORTER_OTLP_ENDPOINT ?? (data.OTEL_TRACES_EXPORTER && "http://localhost:4318");
  const url = data.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT ?? base?.replace(/\/?$/, "/v1/traces");
  if (!url) return { tracing: null, problems: [] };
  const tracing = {
    url,
    protocol: data.OTEL_EXPORTER_OTLP_TRACES_PROTOCOL ?? data.OTEL_EXPORTER_OTLP_PROTOCOL,
    followsParent: data.OTEL_TRACES_SAMPLER.startsWith("parentbased_"),
    ratio: data.OTEL_TRACES_SAMPLER.endsWith("always_off") ? 0 : Number(data.OTEL_TRACES_SAMPLER_ARG),
    delayMs: data.OTEL_BSP_SCHEDULE_DELAY,
    maxQueueSize: data.OTEL_BSP_MAX_QUEUE_SIZE,
  };
  return { tracing, problems: [] };
}
