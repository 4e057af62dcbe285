// Reads DATABASE_URL as libpq does, and so psql and pg_dump. node-postgres has a dialect of its own.
import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir, userInfo } from "node:os";
import { join } from "node:path";
import { createSecureContext, getCACertificates, type SecureContextOptions, type SecureVersion } from "node:tls";
import { StartupError } from "@/lib/foundation/errors";

const SSL_MODES = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"] as const;
const TLS_VERSIONS: SecureVersion[] = ["TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3"];

export interface DatabaseHost {
  /** A name, an address, or the folder of a socket. The certificate is checked against it. */
  host: string;
  /** What to connect to. */
  address: { host: string; port: number } | { path: string };
  port: number;
}

export interface DatabaseTarget {
  /** Tried in turn. */
  hosts: DatabaseHost[];
  user: string;
  database: string;
  password(): string | undefined;
  options: string | undefined;
  applicationName: string | undefined;
  /** For each host. */
  connectTimeoutMs: number | undefined;
  /** Null for no keep-alive. */
  keepAliveIdleMs: number | null;
  sslMode: (typeof SSL_MODES)[number];
  /** Reads the files anew, so that renewed certificates need no restart. */
  tls(): SecureContextOptions & { rejectUnauthorized: boolean };
  sendsServerName: boolean;
  startsWithTls: boolean;
  /** Off unless it is given: node-postgres can't bind to every kind of certificate. */
  channelBinding: "disable" | "prefer" | "require";
  needsPrimary: boolean;
}

/** Each parameter, and the variable that gives its default. */
const PARAMETERS = {
  host: "PGHOST",
  hostaddr: "PGHOSTADDR",
  port: "PGPORT",
  dbname: "PGDATABASE",
  user: "PGUSER",
  password: "PGPASSWORD",
  passfile: "PGPASSFILE",
  options: "PGOPTIONS",
  application_name: "PGAPPNAME",
  connect_timeout: "PGCONNECT_TIMEOUT",
  keepalives: "",
  keepalives_idle: "",
  sslmode: "PGSSLMODE",
  sslnegotiation: "PGSSLNEGOTIATION",
  sslrootcert: "PGSSLROOTCERT",
  sslcrl: "PGSSLCRL",
  sslcert: "PGSSLCERT",
  sslkey: "PGSSLKEY",
  sslpassword: "",
  sslsni: "PGSSLSNI",
  ssl_min_protocol_version: "PGSSLMINPROTOCOLVERSION",
  ssl_max_protocol_version: "PGSSLMAXPROTOCOLVERSION",
  channel_binding: "PGCHANNELBINDING",
  gssencmode: "",
  target_session_attrs: "PGTARGETSESSIONATTRS",
} as const;

type Parameter = keyof typeof PARAMETERS;
type Parameters = Partial<Record<Parameter, string>>;

/** libpq's too. Neither where a connection goes nor how it is protected depends on them. */
const WITHOUT_EFFECT =
  /^(client_encoding|fallback_application_name|keepalives_(interval|count)|tcp_user_timeout|load_balance_hosts|sslcompression|krbsrvname|gsslib|gssdelegation)$/;
/** Hosts put these in a pooler's URL, for Prisma and for their own statistics. A pooler is found out by how it behaves. */
const POOLER_HINTS = /^(pgbouncer|supa)$/;
const UNSUPPORTED =
  /^(service|replication|requirepeer|requiressl|require_auth|sslcertmode|sslcrldir|sslkeylogfile|m(in|ax)_protocol_version|scram_\w+|oauth_\w+)$/;
const REPLACEMENTS: [parameter: RegExp, advice: string][] = [
  [/^schema$/, "Remove it: Hookwright always uses the schemas hookwright and hookwright_jobs"],
  [/^(ssl|sslaccept|uselibpqcompat)$/, "Say it with sslmode"],
  [/^(statement|lock|idle_in_transaction_session)_timeout$/, "Write options=-c%20$&%3D… instead"],
];

const URL_PARTS = /^postgres(?:ql)?:\/\/(?:([^:@/]*)(?::([^@/]*))?@)?([^/?]*)(?:\/([^?]*))?(?:\?(.*))?$/is;
const HOST_AND_PORT = /^(?:\[([^\]]+)\]|([^:@[\]]*))(?::(\d*))?$/;
const MALFORMED =
  "must be a URL such as postgres://user:password@localhost:5432/app, with any / @ # or % in the password percent-encoded";

/** Its message follows "DATABASE_URL", and never repeats a part that might be a password. */
export class DatabaseUrlError extends StartupError {
  constructor(readonly problem: string) {
    super(`DATABASE_URL ${problem}.`);
  }
}

export function parseDatabaseUrl(url: string, env: Record<string, string | undefined> = process.env): DatabaseTarget {
  const defaults = Object.entries(PARAMETERS).map(([name, variable]) => [name, env[variable]]);
  const given: Parameters = { ...(Object.fromEntries(defaults) as Parameters), ...readParameters(url) };
  const hosts = readHosts(given);
  const user = given.user || userInfo().username;
  const database = given.dbname || user;
  const trustsSystem = given.sslrootcert === "system";
  const sslMode = choice(given, "sslmode", SSL_MODES) ?? (trustsSystem ? "verify-full" : "prefer");
  const startsWithTls = choice(given, "sslnegotiation", ["postgres", "direct"]) === "direct";
  if (trustsSystem && sslMode !== "verify-full" && sslMode !== "disable")
    refuse("must have sslmode=verify-full with sslrootcert=system");
  if (startsWithTls && (sslMode === "allow" || sslMode === "prefer")) {
    refuse("must have sslmode=require or stricter with sslnegotiation=direct");
  }
  choice(given, "gssencmode", ["disable", "prefer"]);

  const seconds = (name: Parameter): number | undefined => Math.max(integer(given, name) ?? 0, 0) * 1000 || undefined;
  return {
    hosts,
    user,
    database,
    password: () => given.password || passwordFromFile(given.passfile, hosts, database, user),
    options: given.options,
    applicationName: given.application_name || undefined,
    connectTimeoutMs: seconds("connect_timeout"),
    keepAliveIdleMs: integer(given, "keepalives") === 0 ? null : (seconds("keepalives_idle") ?? 10_000),
    sslMode,
    tls: () => readTlsOptions(given, sslMode),
    sendsServerName: given.sslsni !== "0",
    startsWithTls,
    channelBinding: choice(given, "channel_binding", ["disable", "prefer", "require"]) ?? "disable",
    needsPrimary: (choice(given, "target_session_attrs", ["any", "read-write", "primary"]) ?? "any") !== "any",
  };
}

/** Where it leads, for a message. */
export function placeOf(url: string): string {
  return parseDatabaseUrl(url)
    .hosts.map(({ host, port }) => `${host}:${port}`)
    .join(" or ");
}

/** Also tries the files that it names, which a connection reads only as it opens. */
export function checkDatabaseUrl(url: string): void {
  const target = parseDatabaseUrl(url);
  if (target.sslMode === "disable" || target.hosts.every(({ address }) => "path" in address)) return;
  const { cert, key, passphrase, crl } = target.tls();
  try {
    createSecureContext({ cert, key, passphrase, crl });
  } catch (error) {
    refuse(`has an sslcert, sslkey, sslpassword or sslcrl that can't be used (${(error as Error).message})`);
  }
}

function refuse(problem: string): never {
  throw new DatabaseUrlError(problem);
}

/** Unlike a web URL, it may have several hosts or none, and # and + are ordinary characters. */
function readParameters(url: string): Parameters {
  const [, user, password, authority = "", dbname, query = ""] = URL_PARTS.exec(url) ?? refuse(MALFORMED);
  // What follows a / in the password would be taken for the database, and named in messages.
  if (dbname?.includes("@") && user === undefined && authority.includes(":")) refuse(MALFORMED);
  const places = authority.split(",").map((place) => HOST_AND_PORT.exec(place) ?? refuse(MALFORMED));
  const host = places.map(([, bracketed, plain]) => bracketed ?? plain).join();
  const port = places.map(([, , , digits]) => digits).join();
  const inPlace = Object.entries({ user, password, host, port, dbname });
  const parameters: Parameters = Object.fromEntries(
    inPlace.flatMap(([name, text]) => (text ? [[name, decode(text)]] : [])),
  );

  for (const pair of query.split("&").filter(Boolean)) {
    const [name = "", value, extra] = pair.split("=").map(decode);
    if (value === undefined || extra !== undefined) {
      refuse("must have one = in each parameter. Write any = or & in a value as %3D or %26");
    }
    if (name === "ssl" && value === "true") parameters.sslmode = "require";
    else if (Object.hasOwn(PARAMETERS, name)) parameters[name as Parameter] = value;
    else if (UNSUPPORTED.test(name)) refuse(`has the parameter "${name}", which Hookwright doesn't support`);
    else if (!WITHOUT_EFFECT.test(name) && !POOLER_HINTS.test(name)) {
      const replacement = REPLACEMENTS.find(([pattern]) => pattern.test(name));
      const advice = replacement ? name.replace(...replacement) : "Remove it, or correct its name";
      refuse(`has the parameter "${name}", which psql and pg_dump don't know. ${advice}`);
    }
  }
  return parameters;
}

function decode(text: string): string {
  try {
    return text.includes("%00") ? refuse(MALFORMED) : decodeURIComponent(text);
  } catch {
    refuse(MALFORMED);
  }
}

function choice<const Value extends string>(
  given: Parameters,
  name: Parameter,
  values: readonly Value[],
): Value | undefined {
  const text = given[name];
  if (!text) return undefined;
  const known = values.find((value) => value === text);
  return known ?? refuse(`must have one of ${values.join(", ")} as its ${name}, not "${text}"`);
}

function integer(given: Parameters, name: Parameter): number | undefined {
  const text = given[name];
  if (!text) return undefined;
  return /^-?\d{1,5}$/.test(text) ? Number(text) : refuse(`must have a whole number as its ${name}, not "${text}"`);
}

function readHosts(given: Parameters): DatabaseHost[] {
  const list = (text?: string): string[] => (text ? text.split(",") : []);
  const [names, addresses, ports] = [list(given.host), list(given.hostaddr), list(given.port)];
  const length = Math.max(names.length, addresses.length, 1);
  if ([names, addresses, ports.length > 1 ? ports : []].some((some) => some.length > 0 && some.length !== length)) {
    refuse("must have as many ports, and as many hostaddr values, as hosts");
  }
  return Array.from({ length }, (_, index) => {
    const host = names[index] || addresses[index] || defaultHost();
    const port = Number((ports[index] ?? ports[0]) || 5432);
    if (!Number.isInteger(port) || port < 1 || port > 65_535) refuse("must have a port from 1 to 65535");
    const isSocket = !addresses[index] && /^[/@]/.test(host);
    const path = `${host.replace(/^@/, "\0")}/.s.PGSQL.${port}`;
    return { host, port, address: isSocket ? { path } : { host: addresses[index] || host, port } };
  });
}

/** libpq has it compiled in: Linux distributions choose the first, PostgreSQL's own build the second. */
function defaultHost(): string {
  return process.platform === "win32" ? "localhost" : (["/var/run/postgresql"].find(existsSync) ?? "/tmp");
}

function readTlsOptions(given: Parameters, sslMode: string): ReturnType<DatabaseTarget["tls"]> {
  const ca =
    given.sslrootcert === "system"
      ? [...new Set([...getCACertificates(), ...getCACertificates("system")])]
      : readTlsFile(given, "sslrootcert", "root.crt");
  // Anyone can get a certificate from a public authority, so those prove nothing without the host's name.
  if (!ca && sslMode === "verify-ca") refuse("must name the server's authority in sslrootcert with sslmode=verify-ca");
  const cert = readTlsFile(given, "sslcert", "postgresql.crt");
  const key = cert && (readTlsFile(given, "sslkey", "postgresql.key") ?? refuse("must have sslkey with sslcert"));
  return {
    // Without a root certificate, where libpq would give up, verify-full goes by Node's authorities.
    rejectUnauthorized: ca !== undefined || sslMode === "verify-full",
    ca,
    crl: ca && readTlsFile(given, "sslcrl", "root.crl"),
    cert,
    key,
    passphrase: given.sslpassword,
    minVersion: choice(given, "ssl_min_protocol_version", TLS_VERSIONS),
    maxVersion: choice(given, "ssl_max_protocol_version", TLS_VERSIONS),
  };
}

/** libpq passes over a named file that is missing, and with it the check that the file was named for. */
function readTlsFile(given: Parameters, name: Parameter, usualName: string): string | undefined {
  const path = given[name] || join(homedir(), ".postgresql", usualName);
  if (!given[name] && !existsSync(/*turbopackIgnore: true*/ path)) return undefined;
  let text: string;
  try {
    text = readFileSync(/*turbopackIgnore: true*/ path, "utf8");
  } catch (error) {
    refuse(`has the ${name} ${path}, which can't be read (${(error as NodeJS.ErrnoException).code})`);
  }
  return text.includes("-----BEGIN ") ? text : refuse(`has the ${name} ${path}, which isn't a PEM file`);
}

/** From lines of host:port:database:user:password, where * matches anything. A file that others can read is ignored. */
function passwordFromFile(
  file: string | undefined,
  hosts: DatabaseHost[],
  database: string,
  user: string,
): string | undefined {
  const path = file || join(homedir(), ".pgpass");
  if (
    !existsSync(/*turbopackIgnore: true*/ path) ||
    (process.platform !== "win32" && statSync(/*turbopackIgnore: true*/ path).mode & 0o077)
  )
    return undefined;
  const wanted = hosts.map(({ host, port }) => [
    host === defaultHost() ? "localhost" : host,
    `${port}`,
    database,
    user,
  ]);
  return readFileSync(/*turbopackIgnore: true*/ path, "utf8")
    .split(/\r?\n/)
    .map((line) => (line.match(/(?:\\.|[^:])+/g) ?? []).map((field) => field.replace(/\\(.)/g, "$1")))
    .find((fields) =>
      wanted.some((values) => values.every((value, at) => fields[at] === "*" || fields[at] === value)),
    )?.[4];
}
