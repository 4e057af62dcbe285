import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import Provider from "oidc-provider";

// The provider's own pages would load a font from the internet.
const LOGIN_PAGE = `<!doctype html><link rel="icon" href="data:,">
  <form><label>Login <input name="login"></label><button>Log in</button><button name="cancel">Cancel</button></form>`;

/**
 * A real OpenID Connect provider that insists on PKCE, gives the e-mail only at userinfo, and ends its issuer in a slash.
 * `people` has each login's claims, and may be changed.
 */
export async function startIdentityProvider(publicUrls: string[]) {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const client = { client_id: "hookwright", client_secret: "a secret+with/odd:characters~" };
  const people: Record<string, object> = {};
  const provider = new Provider(`${origin}/`, {
    clients: [{ ...client, redirect_uris: publicUrls.map((url) => `${url}/api/auth/callback/sso`) }],
    claims: { email: ["email", "email_verified"], profile: ["name"] },
    ttl: { Interaction: 600, Grant: 600, Session: 600, AccessToken: 600, IdToken: 600 },
    pkce: { required: () => true },
    features: { devInteractions: { enabled: false } },
    renderError: (ctx, error) => void (ctx.body = error),
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...people[sub] }) }),
  });

  async function interact(request: IncomingMessage, response: ServerResponse) {
    const query = new URL(request.url!, origin).searchParams;
    const accountId = query.get("login");
    if (accountId === null) return response.setHeader("Content-Type", "text/html").end(LOGIN_PAGE);
    if (query.has("cancel")) return provider.interactionFinished(request, response, { error: "access_denied" });
    const grant = new provider.Grant({ accountId, clientId: client.client_id });
    grant.addOIDCScope("openid email profile");
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  }
  const answer = provider.callback();
  server.on(
    "request",
    (request, response) => void (request.url!.startsWith("/interaction/") ? interact : answer)(request, response),
  );

  return {
    people,
    settings: {
      HOOKWRIGHT_OIDC_ISSUER: `${origin}/.well-known/openid-configuration`,
      HOOKWRIGHT_OIDC_CLIENT_ID: client.client_id,
      HOOKWRIGHT_OIDC_CLIENT_SECRET: client.client_secret,
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
