import type { LevelWithSilent } from "pino";
import type { TracingSettings } from "./tracing-settings";

export type Role = "web" | "worker";

/** How many processes `start` runs. It chooses for a role that has no number. */
export type AskedProcesses = Partial<Record<Role, number>>;

/** What a tenant may do by itself. Null is no limit. */
export interface TenantLimits {
  maxWebhooks: number;
  maxEventsPerSecond: number | null;
  maxBytesPerDay: number | null;
}

export const LIMIT_CEILINGS = { maxWebhooks: 1e6, maxEventsPerSecond: 1e6, maxBytesPerDay: 1e15 };
export const MAX_RETENTION_DAYS = 36_500;

export interface OidcSettings {
  /** With no trailing slash, whether or not the provider's own name for itself has one. */
  issuer: string;
  clientId: string;
  clientSecret: string;
}

export interface Settings {
  databaseUrl: string;
  /** Past the pooler that `databaseUrl` may name, for what needs a session. */
  directDatabaseUrl: string | null;
  secretKey: string;
  oldSecretKeys: string[];
  host: string;
  port: number;
  /** An origin, with no trailing slash. */
  publicUrl: string;
  /** An origin, with no trailing slash. */
  internalUrl: string;
  metricsPort: number | null;
  /** Normalised CIDR text, such as `10.0.0.0/8`. */
  allowCidrs: string[];
  /** A URL, which may hold a password. */
  egressProxy: string | null;
  /** Addresses and ranges, only to be shown. */
  egressAddresses: string[];
  /** Normalised CIDR text. */
  trustedProxies: string[];
  /** The origins whose pages may frame the portal. */
  portalOrigins: string[];
  /** This and the limits hold for a tenant that has none of its own. */
  retentionDays: number;
  tenantLimits: TenantLimits;
  oidc: OidcSettings | null;
  /** Whether people may sign in with one. */
  passwords: boolean;
  smtpUrl: string | null;
  mailFrom: string | null;
  tracing: TracingSettings | null;
  logLevel: LevelWithSilent;
}

/** What the operator wrote. The data folder supplies a database and a key where these are null. */
export interface GivenSettings extends Omit<Settings, "databaseUrl" | "secretKey"> {
  databaseUrl: string | null;
  secretKey: string | null;
  dataDir: string;
  processes: AskedProcesses;
}
