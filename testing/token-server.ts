import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import Provider from "oidc-provider";
import { issueCertificate } from "./certificates";

/** With characters that a server reads otherwise unless they were form-encoded. */
export const CLIENT_SECRET = "marked s3cret+/:%41&=";

/** oidc-provider over HTTPS on loopback. It knows the clients `in:header` and `in:body`, and the scope `hooks`. */
export async function startTokenServer() {
  const server = createServer(issueCertificate());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `https://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const client = {
    client_secret: CLIENT_SECRET,
    grant_types: ["client_credentials"],
    response_types: [],
    redirect_uris: [],
  };
  const provider = new Provider(url, {
    clients: [
      { ...client, client_id: "in:header", token_endpoint_auth_method: "client_secret_basic" },
      { ...client, client_id: "in:body", token_endpoint_auth_method: "client_secret_post" },
    ],
    clientDefaults: { id_token_signed_response_alg: "ES256" },
    jwks: { keys: [generateKeyPairSync("ec", { namedCurve: "P-256" }).privateKey.export({ format: "jwk" })] },
    features: { clientCredentials: { enabled: true }, devInteractions: { enabled: false } },
    scopes: ["hooks"],
    ttl: { ClientCredentials: 600 },
  });
  const issued: string[] = [];
  provider.on("client_credentials.saved", ({ jti }) => issued.push(jti));
  server.on("request", provider.callback());

  return {
    tokenUrl: `${url}/token`,
    issued,
    /** What the provider knows of the token in an Authorization header, if it is live. */
    find: (authorization = "") => provider.ClientCredentials.find(authorization.replace("Bearer ", "")),
    revoke: async (token: string) => (await provider.ClientCredentials.find(token)).destroy(),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
