import { expect, test } from "vitest";
import { parseSettings } from "./parse-settings";

const ON = { OTEL_EXPORTER_OTLP_ENDPOINT: " http://collector.example:4318 " };
const GRPC = { ...ON, OTEL_EXPORTER_OTLP_PROTOCOL: "grpc" };
const tracingOf = (variables) => parseSettings(variables).tracing;

test("an endpoint or the exporter turns tracing on, and either switch turns it off", () => {
  const off = [
    {},
    { OTEL_SERVICE_NAME: "a" },
    { ...GRPC, OTEL_SDK_DISABLED: "True" },
    { ...GRPC, OTEL_TRACES_EXPORTER: "none" },
  ];
  expect(off.map(tracingOf)).toEqual(off.map(() => null));
  expect(
    [
      { ...ON, OTEL_SDK_DISABLED: "false", OTEL_TRACES_SAMPLER_ARG: "0" },
      { OTEL_TRACES_EXPORTER: "OTLP", OTEL_TRACES_SAMPLER: "parentbased_always_off" },
      { ...ON, OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: "https://other.example/t" },
      { ...GRPC, OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: "HTTP/JSON" },
      { ...ON, OTEL_TRACES_SAMPLER: "traceidratio", OTEL_TRACES_SAMPLER_ARG: "0.25" },
    ].map(tracingOf),
  ).toMatchObject([
    { url: "http://collector.example:4318/v1/traces", protocol: "http/protobuf", followsParent: true, ratio: 1 },
    { url: "http://localhost:4318/v1/traces", followsParent: true, ratio: 0 },
    { url: "https://other.example/t" },
    { protocol: "http/json" },
    { followsParent: false, ratio: 0.25 },
  ]);
});

test("what can't work is refused by name", () => {
  expect(() => tracingOf(GRPC)).toThrow(
    'OTEL_EXPORTER_OTLP_PROTOCOL must be one of http/protobuf, http/json, not "grpc"',
  );
  expect(() => tracingOf({ OTEL_EXPORTER_OTLP_ENDPOINT: "collector:4318" })).toThrow("ENDPOINT must be a URL");
  expect(() => tracingOf({ ...ON, OTEL_TRACES_SAMPLER: "traceidratio", OTEL_TRACES_SAMPLER_ARG: "25%" })).toThrow(
    "from 0 to 1",
  );
});
