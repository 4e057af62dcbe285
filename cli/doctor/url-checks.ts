import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { TLSSocket } from "node:tls";
import ipaddr from "ipaddr.js";
import { z } from "zod";
import { identifyDatabase } from "@/lib/reporting/monitoring/check-database";
import { failure, ok, warning, type Finding } from "./finding";
import { settingsOf, type Subject } from "./subject";

const TIMEOUT_MS = 8000;
const MAX_BODY_LENGTH = 10_000;
const DAY_MS = 86_400_000;
const LOCAL_NAME = /^[^.]+$|\.(localhost|local|internal|test|lan|home\.arpa)$/;

const healthSchema = z.object({ status: z.literal("ok"), installation: z.string().optional() });

interface Answer {
  status: number | undefined;
  location: string | undefined;
  health: z.output<typeof healthSchema> | undefined;
  certificate: { from: number; to: number } | undefined;
}

const URL_SETTINGS = /^(HOOKWRIGHT_(PUBLIC|INTERNAL)_URL|HOST|PORT)$/;

export async function checkPublicUrl(subject: Subject): Promise<Finding> {
  const { publicUrl, host } = settingsOf(subject, URL_SETTINGS);
  if (new URL(publicUrl).hostname === "localhost" && host !== "localhost" && rangeOf(host) !== "loopback") {
    // It isn't asked: in a container, localhost is the doctor's own.
    return warning(
      `Web listens on ${host}, but links to ${publicUrl} work only on its machine. Set HOOKWRIGHT_PUBLIC_URL to the address that people use.`,
    );
  }
  return checkUrl(subject, "HOOKWRIGHT_PUBLIC_URL", publicUrl);
}

export async function checkInternalUrl(subject: Subject): Promise<Finding | null> {
  if (!subject.variables().HOOKWRIGHT_INTERNAL_URL?.trim()) return null;
  return checkUrl(subject, "HOOKWRIGHT_INTERNAL_URL", settingsOf(subject, URL_SETTINGS).internalUrl);
}

async function checkUrl(subject: Subject, setting: string, origin: string): Promise<Finding> {
  const url = new URL("/api/v1/health", origin);
  const isInClear = url.protocol === "http:" && isPublic(url.hostname);
  const useHttps = `Passwords, keys and sessions travel to it in clear: end TLS at a proxy, and use https:// in ${setting}.`;
  const fail = (text: string): Finding => failure(`${origin} ${text}${isInClear ? ` ${useHttps}` : ""}`);

  let answer: Answer;
  try {
    answer = await ask(url);
  } catch (error) {
    const { name, code = "", message } = error as NodeJS.ErrnoException;
    if (/CERT|SIGNATURE|ISSUER/.test(code)) {
      return fail(
        `has a certificate that isn't trusted (${message}). Give the proxy a current one for that name, with its whole chain. A private authority goes in NODE_EXTRA_CA_CERTS.`,
      );
    }
    const cause =
      name === "AbortError"
        ? `no answer in ${TIMEOUT_MS / 1000} s`
        : code === "EPROTO"
          ? "it doesn't speak TLS"
          : message || code;
    return fail(`can't be reached from here (${cause}). Start web, and check ${setting}, its DNS and the proxy.`);
  }
  const { status, location, health, certificate } = answer;
  const target = location && URL.parse(location, url)?.origin;
  if (target)
    return fail(`redirects to ${target}. Set ${setting} to where requests end up, and have the proxy pass /api on.`);
  if (!health) {
    const advice =
      status === 503
        ? "Read the logs of web and the proxy: one of them can't reach what is behind it."
        : `Have the proxy pass every path to web, or correct ${setting}.`;
    return fail(`answers ${status} at ${url.pathname}, and not as a healthy Hookwright. ${advice}`);
  }
  if (subject.database && health.installation !== (await identifyDatabase(subject.database.client))) {
    return fail(
      `leads to another installation, or an older version. Correct ${setting} or the proxy, or restart that web with this version and database.`,
    );
  }

  const found = `${origin} leads to ${subject.database ? "this installation" : "a Hookwright"}.`;
  if (isInClear) return warning(`${found} ${useHttps}`);
  // Some certificates last only days, and are renewed in time.
  if (certificate && certificate.to - Date.now() < Math.min(14 * DAY_MS, (certificate.to - certificate.from) / 5)) {
    return warning(`${found} Its certificate expires at ${new Date(certificate.to).toISOString()}. Renew it.`);
  }
  return subject.database ? ok(found) : warning(`${found} Mend the database to learn whether it is this one.`);
}

function rangeOf(host: string): string | undefined {
  const address = host.replace(/^\[|]$/g, "");
  return ipaddr.isValid(address) ? ipaddr.process(address).range() : undefined;
}

function isPublic(hostname: string): boolean {
  const range = rangeOf(hostname);
  return range ? range === "unicast" : !LOCAL_NAME.test(hostname);
}

/** Not `fetch`, which hides the certificate. */
async function ask(url: URL): Promise<Answer> {
  const options = { agent: false, signal: AbortSignal.timeout(TIMEOUT_MS) };
  const request = (url.protocol === "https:" ? https : http).get(url, options);
  const [response] = (await once(request, "response")) as [IncomingMessage];
  // From here on the response has the errors too.
  request.on("error", () => undefined);
  const peer = response.socket instanceof TLSSocket ? response.socket.getPeerCertificate() : undefined;
  let body = "";
  for await (const chunk of response) if ((body += String(chunk)).length > MAX_BODY_LENGTH) break;
  return {
    status: response.statusCode,
    location: response.headers.location,
    health: healthSchema.safeParse(await new Response(body).json().catch(() => null)).data,
    certificate: peer && { from: Date.parse(peer.valid_from), to: Date.parse(peer.valid_to) },
  };
}
