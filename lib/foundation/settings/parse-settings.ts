import { isIPv6 } from "node:net";
import { z } from "zod";
import { StartupError } from "@/lib/foundation/errors";
import {
  addressList,
  cidrList,
  databaseUrl,
  dataFolder,
  issuerUrl,
  keyList,
  listenHost,
  MIN_KEY_LENGTH,
  origin,
  originList,
  proxyList,
  proxyUrl,
  serviceUrl,
  wholeNumber,
} from "./setting-values";
import { LIMIT_CEILINGS, MAX_RETENTION_DAYS, type GivenSettings } from "./settings";
import { defaultDataDir } from "./standard-folders";
import { parseTracing, TRACING_SETTING_NAMES } from "./tracing-settings";

const LOG_LEVELS = ["trace", "debug", "info", "warn", "error", "fatal", "silent"] as const;
const KEY_ADVICE = "Make one with `openssl rand -base64 32`, and keep it with your backups";

const schema = z.object({
  DATABASE_URL: databaseUrl.optional(),
  DATABASE_DIRECT_URL: databaseUrl.optional(),
  HOOKWRIGHT_DATA_DIR: dataFolder.default(defaultDataDir),
  HOOKWRIGHT_SECRET_KEY: z
    .string()
    .min(MIN_KEY_LENGTH, `must have ${MIN_KEY_LENGTH} characters or more. ${KEY_ADVICE}`)
    .optional(),
  HOOKWRIGHT_OLD_SECRET_KEYS: keyList.default([]),
  HOST: listenHost.default("127.0.0.1"),
  PORT: wholeNumber(1, 65_535).default(3000),
  HOOKWRIGHT_PUBLIC_URL: origin.optional(),
  HOOKWRIGHT_INTERNAL_URL: origin.optional(),
  HOOKWRIGHT_METRICS_PORT: wholeNumber(1, 65_534).optional(),
  HOOKWRIGHT_WEB_PROCESSES: wholeNumber(1, 64).optional(),
  HOOKWRIGHT_WORKER_PROCESSES: wholeNumber(1, 64).optional(),
  HOOKWRIGHT_ALLOW_CIDRS: cidrList.default([]),
  HOOKWRIGHT_EGRESS_PROXY: proxyUrl.optional(),
  HOOKWRIGHT_EGRESS_ADDRESSES: addressList.default([]),
  HOOKWRIGHT_TRUSTED_PROXIES: proxyList.default([]),
  HOOKWRIGHT_PORTAL_ORIGINS: originList.default([]),
  HOOKWRIGHT_RETENTION_DAYS: wholeNumber(1, MAX_RETENTION_DAYS).default(30),
  HOOKWRIGHT_MAX_WEBHOOKS: wholeNumber(0, LIMIT_CEILINGS.maxWebhooks).default(1000),
  HOOKWRIGHT_MAX_EVENTS_PER_SECOND: wholeNumber(1, LIMIT_CEILINGS.maxEventsPerSecond).optional(),
  HOOKWRIGHT_MAX_BYTES_PER_DAY: wholeNumber(1, LIMIT_CEILINGS.maxBytesPerDay).optional(),
  HOOKWRIGHT_OIDC_ISSUER: issuerUrl.optional(),
  HOOKWRIGHT_OIDC_CLIENT_ID: z.string().optional(),
  HOOKWRIGHT_OIDC_CLIENT_SECRET: z.string().optional(),
  HOOKWRIGHT_PASSWORDS: z.stringbool("must be on or off").default(true),
  SMTP_URL: serviceUrl(["smtp", "smtps"], "smtps://user:password@mail.example.com:465").optional(),
  MAIL_FROM: z
    .string()
    .regex(/^(?:[^\s<>@]+@[^\s<>@]+|[^<>\r\n]*<[^\s<>@]+@[^\s<>@]+>)$/, "must be an e-mail address, or Name <address>")
    .optional(),
  HOOKWRIGHT_LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(", ")}`))
    .default("info"),
});

const OIDC_NAMES = Object.keys(schema.shape).filter((name) => name.startsWith("HOOKWRIGHT_OIDC_"));

export const SETTING_NAMES: string[] = [...Object.keys(schema.shape), ...TRACING_SETTING_NAMES];

/** Checks the settings among `variables`, and names every bad one in a single error. */
export function parseSettings(variables: Record<string, string | undefined>): GivenSettings {
  const given = Object.fromEntries(SETTING_NAMES.map((name) => [name, variables[name]?.trim() || undefined]));
  const { data, error } = schema.safeParse(given);
  const problems = (error?.issues ?? []).map((issue) => `${String(issue.path[0])} ${issue.message}`);
  const { tracing, problems: tracingProblems } = parseTracing(given);
  problems.push(...tracingProblems);
  if (given.DATABASE_URL && !given.HOOKWRIGHT_SECRET_KEY) {
    problems.push(`HOOKWRIGHT_SECRET_KEY is required with DATABASE_URL. ${KEY_ADVICE}`);
  }
  if (given.DATABASE_DIRECT_URL && !given.DATABASE_URL)
    problems.push("DATABASE_URL is required with DATABASE_DIRECT_URL");
  if (given.SMTP_URL && !given.MAIL_FROM) problems.push("MAIL_FROM is required with SMTP_URL");
  const oidcName = OIDC_NAMES.find((name) => given[name]);
  if (oidcName) {
    problems.push(...OIDC_NAMES.filter((name) => !given[name]).map((name) => `${name} is required with ${oidcName}`));
  } else if (data?.HOOKWRIGHT_PASSWORDS === false) {
    problems.push("HOOKWRIGHT_PASSWORDS must be on without HOOKWRIGHT_OIDC_ISSUER, or nobody could sign in");
  }
  if (!data || problems.length > 0) {
    const list = problems.map((problem) => `\n  ${problem}.`).join("");
    throw new StartupError(`Correct these settings, in the environment or in .env:${list}`);
  }

  const localUrl = new URL(`http://localhost:${data.PORT}`).origin;
  const publicUrl = data.HOOKWRIGHT_PUBLIC_URL ?? localUrl;
  const {
    HOOKWRIGHT_OIDC_ISSUER: issuer,
    HOOKWRIGHT_OIDC_CLIENT_ID: clientId,
    HOOKWRIGHT_OIDC_CLIENT_SECRET: clientSecret,
  } = data;
  return {
    databaseUrl: data.DATABASE_URL ?? null,
    directDatabaseUrl: data.DATABASE_DIRECT_URL ?? null,
    secretKey: data.HOOKWRIGHT_SECRET_KEY ?? null,
    oldSecretKeys: data.HOOKWRIGHT_OLD_SECRET_KEYS,
    dataDir: data.HOOKWRIGHT_DATA_DIR,
    host: data.HOST,
    port: data.PORT,
    publicUrl,
    internalUrl:
      data.HOOKWRIGHT_INTERNAL_URL ?? (publicUrl === localUrl ? listeningOrigin(data.HOST, data.PORT) : publicUrl),
    metricsPort: data.HOOKWRIGHT_METRICS_PORT ?? null,
    processes: { web: data.HOOKWRIGHT_WEB_PROCESSES, worker: data.HOOKWRIGHT_WORKER_PROCESSES },
    allowCidrs: data.HOOKWRIGHT_ALLOW_CIDRS,
    egressProxy: data.HOOKWRIGHT_EGRESS_PROXY ?? null,
    egressAddresses: [...new Set(data.HOOKWRIGHT_EGRESS_ADDRESSES)],
    trustedProxies: data.HOOKWRIGHT_TRUSTED_PROXIES,
    portalOrigins: data.HOOKWRIGHT_PORTAL_ORIGINS,
    retentionDays: data.HOOKWRIGHT_RETENTION_DAYS,
    tenantLimits: {
      maxWebhooks: data.HOOKWRIGHT_MAX_WEBHOOKS,
      maxEventsPerSecond: data.HOOKWRIGHT_MAX_EVENTS_PER_SECOND ?? null,
      maxBytesPerDay: data.HOOKWRIGHT_MAX_BYTES_PER_DAY ?? null,
    },
    oidc: issuer && clientId && clientSecret ? { issuer, clientId, clientSecret } : null,
    passwords: data.HOOKWRIGHT_PASSWORDS,
    smtpUrl: data.SMTP_URL ?? null,
    mailFrom: data.MAIL_FROM ?? null,
    tracing,
    logLevel: data.HOOKWRIGHT_LOG_LEVEL,
  };
}

/** "localhost" may resolve to an address on which the web process doesn't listen. */
function listeningOrigin(host: string, port: number): string {
  const reachable = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host;
  return new URL(`http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${port}`).origin;
}
