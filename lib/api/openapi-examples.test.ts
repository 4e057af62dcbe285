import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { afterAll, describe, expect, test } from "vitest";
import { exampleRequest } from "@/components/api-reference/example-request";
import { operationsIn } from "@/components/api-reference/openapi-document";
import { createSignInLink } from "@/lib/accounts/sessions/sign-in-links";
import { createResetLinkFromCli } from "@/lib/accounts/users/create-reset-link";
import { hashPassword } from "@/lib/accounts/users/passwords";
import { pendingSetupLink } from "@/lib/configuration/setup/complete-setup";
import { appCode } from "@/testing/authenticator";
import { useMailingInstallation } from "@/testing/mailing-installation";
import { startNameServer } from "@/testing/name-server";
import { newTenant } from "@/testing/tenant";
import { buildOpenApiDocument } from "./openapi";

// An example's URL is looked up when it is saved. Nothing is sent to it.
const names = await startNameServer({ "example.com": ["127.0.0.1"] });
afterAll(() => names.close());
const { app } = useMailingInstallation({ nameServers: [names.address] });

const document = JSON.parse(JSON.stringify(buildOpenApiDocument()));
const operations = operationsIn(document).filter((operation) => operation["x-access"] !== "provider");
const PASSWORD = "a long enough password";
const tokenOf = (link) => /[\w-]+$/.exec(link)[0];
const cookieOf = ({ headers }) => headers.cookie.replace(/^.*?=/, "");

/** What a reader would set each variable to, in a tenant of its own. A new kind of id needs a line here. */
function variablesFor({ operationId, tags }, tenant, person) {
  const { api } = tenant;
  const idOf = async (reply) => (await reply).id;
  let inbox;
  const addInbox = () => (inbox ??= api.post("/webhooks", { inbox: true }));
  async function secretId() {
    const { id } = await addInbox();
    return (await api.get("/secrets")).data.find(({ webhookId }) => webhookId === id).id;
  }
  const invite = (by, email) => by.post("/members", { email, role: "VIEWER" });
  async function deliver() {
    await addInbox();
    return tenant.deliveryWhen(await tenant.publish(), { status: "SUCCESS" });
  }
  async function firstCode() {
    const { userId, post } = await person();
    await app.services.db.user.update({ where: { id: userId }, data: { passwordHash: await hashPassword(PASSWORD) } });
    return appCode((await post("/me/second-factor", { currentPassword: PASSWORD })).key);
  }
  async function token() {
    if (operationId === "completeSetup") return pendingSetupLink(app.services);
    if (operationId === "openSignInLink")
      return createSignInLink(app.services.db, app.services, (await person()).userId);
    if (tags[0] === "Account") return createResetLinkFromCli(app.services, (await person()).email);
    if (tags[0] === "Test inboxes") return (await addInbox()).url;
    const email = operationId === "acceptInvitation" ? (await person()).email : `new-${tenant.slug}@example.com`;
    return (await invite(await (await newTenant(app)).signIn("OWNER"), email)).url;
  }
  return {
    HOOKWRIGHT_API_KEY: () => tenant.apiKey.key,
    HOOKWRIGHT_PLATFORM_KEY: () => app.platform.headers.authorization.replace("Bearer ", ""),
    SESSION: async () => cookieOf(await person()),
    TOKEN: async () => tokenOf(await token()),
    NEW_PASSWORD: () => PASSWORD,
    async OLD_PASSWORD() {
      const code = await firstCode();
      if (/Recovery|removeSecondFactor/.test(operationId))
        await (await person()).post("/me/second-factor/confirm", { code });
      return PASSWORD;
    },
    CODE: firstCode,
    Q: () => "order.created",
    DIGEST: async () =>
      (await app.platform.patch("/platform/branding", { logo: "iVBORw0KGgoAAAANSUhEUg==" })).logoUrl.split("=")[1],
    TENANT_ID: () => tenant.id,
    WEBHOOK_ID: () => idOf(addInbox()),
    SECRET_ID: secretId,
    ROTATION_ID: async () => (await api.post("/rotations", { secretId: await secretId() })).rotation.id,
    DELIVERY_ID: () => idOf(deliver()),
    EVENT_ID: () => idOf(api.post("/events", { type: "order.created", data: {} })),
    EVENT_TYPE_ID: () => idOf(api.post("/event-types", { name: "order.held", refreshUrl: "https://example.com/held" })),
    AUTH_CONFIG_ID: () =>
      idOf(
        api.post("/auth-configs", {
          type: "API_KEY",
          name: "Own",
          value: "OLD-KEY",
          location: { in: "HEADER", name: "X-Key" },
        }),
      ),
    SOURCE_ID: () => idOf(api.post("/sources", { adapter: "stripe", credentials: { signingSecret: "whsec_own" } })),
    REPLAY_ID: () => idOf(api.post("/replays", { status: ["FAILED"] })),
    API_KEY_ID: async () =>
      idOf(
        (await person()).post(operationId === "revokePlatformKey" ? "/platform-keys" : "/api-keys", { name: "Old" }),
      ),
    INVITATION_ID: async () => idOf(invite(await person(), "invited@example.com")),
    async MEMBER_ID() {
      const { email } = await tenant.signIn("ADMIN");
      return (await api.get("/members")).data.find((member) => member.email === email).id;
    },
    async REQUEST_ID() {
      const { webhookId } = await deliver();
      return (await api.get(`/webhooks/${webhookId}/inbox`)).requests[0].id;
    },
  };
}

/** Runs the example in a shell, with nothing set but the variables that it lists. Only a 2xx passes. */
async function expectToRun(operation, signIn) {
  const tenant = await newTenant(app);
  let signingIn;
  const values = variablesFor(operation, tenant, () => (signingIn ??= signIn(tenant)));
  const { command, variables } = exampleRequest(document, operation, { origin: app.url, tenant: tenant.slug });
  const env = { PATH: process.env.PATH };
  for (const name of Object.keys(variables)) env[name] = await values[name]();

  const { stdout } = await promisify(execFile)("sh", ["-uc", `${command} -w ' %{http_code}'`], { env });
  expect(stdout, command).toMatch(/ 2\d\d$/);
}

describe("the example runs as shown", () => {
  // Setting up works only while there is no account.
  const inOrder = operations.toSorted(
    (one, other) => +(other.operationId === "completeSetup") - +(one.operationId === "completeSetup"),
  );
  test.for(inOrder)("$operationId", (operation) =>
    expectToRun(operation, (tenant) => tenant.signIn("ADMIN", { isOperator: operation["x-access"] === "operator" })),
  );
});
