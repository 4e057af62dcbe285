import { isIP } from "node:net";
import { setTimeout as delay } from "node:timers/promises";
import { AccessTokens } from "./access-tokens";
import { createAddressRules, type AddressRules } from "./address-rules";
import { originText as textOf } from "./connection";
import { ConnectionPool, type PoolOptions } from "./connection-pool";
import { parseDestination, parseOrigin, splitUrl } from "./destination-url";
import { exchange, unanswered, type Exchange, type Message, type Route } from "./exchange";
import { createNameResolver, type NameResolver, type NameResolverOptions } from "./name-resolver";
import { BLOCKED, type TransportFailure } from "./transport-failure";
import { parseProxy, type EgressProxy } from "./tunnel";

export type { Exchange };

export interface EgressOptions extends NameResolverOptions, PoolOptions {
  allowCidrs: string[];
  /** Every guarded request tunnels through it. */
  proxyUrl?: string | null;
}

export interface Post extends Message {
  url: string;
  /** The test inbox's exception: http is allowed, and any address. Never derive it from a URL's text. */
  toInbox?: boolean;
}

export interface Egress {
  /** Why this URL can't be saved, or null. A name that doesn't resolve yet may be saved. */
  destinationProblem(url: string): Promise<string | null>;
  /** A receiver's failure is a value. Rejects when `signal` aborts. */
  post(post: Post): Promise<Exchange>;
  tokens: AccessTokens;
  close(): void;
}

const SAVE_LOOKUP_MS = 2000;
const MAX_REMEMBERED_ROUTES = 10_000;
const REFUSED_ADDRESS =
  "This URL leads to an address that isn't public. The operator can allow its range with HOOKWRIGHT_ALLOW_CIDRS. " +
  "To receive on a local server, choose a test inbox and run `hookwright listen`.";
const NOT_HTTPS: TransportFailure = { ...BLOCKED, errorDetail: "The destination isn't a valid https:// URL." };

/** The one way out: every request to a URL that a tenant chose goes through here. */
export function createEgress(options: EgressOptions): Egress {
  const rules = createAddressRules(options.allowCidrs);
  const resolver = createNameResolver(options);
  const proxy = options.proxyUrl ? parseProxy(options.proxyUrl) : undefined;
  // Each has its own pool, so that a socket opened under the exception never carries a guarded request.
  const guarded = createRouter({ ...rules, permitsHttp: false, proxy }, resolver, options);
  const exempt = createRouter({ permits: () => true, permitsHttp: true }, resolver, options);
  const tokens = new AccessTokens(post);

  async function post(message: Post): Promise<Exchange> {
    // Requests that start together are all signed before any is written, so the signing stays in the processor's caches.
    await Promise.resolve();
    message.signal?.throwIfAborted();
    const { originText, rest } = splitUrl(message.url);
    const route = (message.toInbox ? exempt : guarded).routeTo(originText);
    if ("error" in route) return unanswered(route, 0);
    return exchange(route, rest.startsWith("/") ? rest : `/${rest}`, message);
  }

  return {
    async destinationProblem(url) {
      const destination = parseDestination(url);
      if (!destination.ok) return destination.problem;
      const { hostname } = destination;
      const addresses = isIP(hostname)
        ? [hostname]
        : await Promise.race([resolver.resolve(hostname).catch(() => []), delay(SAVE_LOOKUP_MS, [], { ref: false })]);
      return addresses.length === 0 || addresses.some(rules.permits) ? null : REFUSED_ADDRESS;
    },

    post,
    tokens,

    close() {
      tokens.close();
      guarded.close();
      exempt.close();
      resolver.close();
    },
  };
}

interface RouterRules extends AddressRules {
  permitsHttp: boolean;
  proxy?: EgressProxy;
}

function createRouter(rules: RouterRules, resolver: NameResolver, options: PoolOptions) {
  const pool = new ConnectionPool(options);
  const routes = new Map<string, Route | TransportFailure>();
  const permittedAddresses = async (hostname: string) => (await resolver.resolve(hostname)).filter(rules.permits);

  function plan(originText: string): Route | TransportFailure {
    const origin = parseOrigin(originText);
    if (!origin || !(origin.secure || rules.permitsHttp)) return NOT_HTTPS;
    // Node doesn't look an address up, so it has to be vetted here.
    const isAddress = isIP(origin.hostname) !== 0;
    if (isAddress && !rules.permits(origin.hostname)) return BLOCKED;
    const serverName = isAddress ? "" : origin.hostname.replace(/\.$/, "");
    return { origin, originText: textOf(origin), serverName, pool, proxy: rules.proxy, permittedAddresses };
  }

  return {
    routeTo(originText: string): Route | TransportFailure {
      const known = routes.get(originText);
      if (known) return known;
      if (routes.size >= MAX_REMEMBERED_ROUTES) routes.clear();
      const route = plan(originText);
      routes.set(originText, route);
      return route;
    },
    close: () => pool.close(),
  };
}
