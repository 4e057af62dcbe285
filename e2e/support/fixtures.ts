import { randomUUID } from "node:crypto";
import { expect, test as base, type APIRequestContext, type BrowserContext, type Page } from "@playwright/test";
import type { Role } from "@/lib/accounts/access/permissions";
import { startReceiver, type Receiver } from "@/testing/receiver";
import { createTestApi, type TestApi } from "./api";
import { addMember } from "./database";
import { installation, OPERATOR, startInstallation, type Account } from "./installation";
import { createMailbox, type Mailbox } from "./mail";
import { launchSharedBrowser, type SharedBrowser } from "./shared-browser";

export { expect };

function collectErrors() {
  const allowed = new Set<number>();
  const found: string[] = [];
  function watch(context: BrowserContext) {
    context.on("weberror", (failure) => found.push(String(failure.error().stack)));
    context.on("console", (message) => {
      const status = /^Failed to load resource: .* status of (\d+)/.exec(message.text())?.[1];
      // Only `dropReplies` resets a connection.
      const wasDropped = message.text().includes("ERR_CONNECTION_RESET");
      if (message.type() !== "error" || wasDropped || allowed.has(Number(status))) return;
      found.push(`${message.text()} (${message.location().url})`);
    });
  }
  return { allowed, found, watch };
}

interface Fixtures {
  browserErrors: ReturnType<typeof collectErrors>;
  /** Another member of the tenant, signed in, in a browser of their own. */
  colleague: (role?: Role) => Promise<Account & { page: Page }>;
  /** Lets the browser log that a request was answered with these statuses. Any other error fails the test. */
  allowStatus: (...statuses: number[]) => void;
  /** A tenant of this test's own. `path("/webhooks")` is an address in its console. */
  tenant: { slug: string; name: string; path: (path?: string) => string };
  api: TestApi;
  receiver: Receiver;
  /** Reads what the installation has mailed. Tests share a server, so use an address of the test's own. */
  mail: Mailbox;
}

interface WorkerFixtures {
  workersInstallation: { url: string };
  workersBrowser: SharedBrowser;
}

/**
 * For tests that need a browser context of their own: for another installation, another clock or any option of
 * `test.use`. Nobody is signed in.
 */
export const ownContextTest = base.extend<Fixtures, WorkerFixtures>({
  workersInstallation: [
    async ({ browserName: _ }, provide) => {
      const app = await startInstallation();
      await provide(app);
      await app.stop();
    },
    { scope: "worker" },
  ],
  workersBrowser: [
    async ({ workersInstallation }, provide, { project }) => {
      const browser = await launchSharedBrowser(workersInstallation.url, project.use);
      await provide(browser);
      await browser.close();
    },
    { scope: "worker" },
  ],
  baseURL: async ({ workersInstallation }, provide) => provide(workersInstallation.url),
  browserErrors: [
    async ({ context }, provide) => {
      const errors = collectErrors();
      errors.watch(context);
      await provide(errors);
      expect(errors.found, "errors in the browser's console").toEqual([]);
    },
    { auto: true },
  ],
  allowStatus: async ({ browserErrors }, provide) =>
    provide((...statuses) => statuses.forEach((status) => browserErrors.allowed.add(status))),
  colleague: async ({ browser, browserErrors, tenant }, provide) => {
    const contexts: BrowserContext[] = [];
    await provide(async (role = "ADMIN") => {
      const context = await browser.newContext();
      contexts.push(context);
      browserErrors.watch(context);
      const account = await addMember(tenant.slug, role);
      await signInAs(context.request, account);
      return { ...account, page: await context.newPage() };
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
  tenant: async ({ baseURL: _ }, provide) => {
    const body = { slug: `acme-${randomUUID().slice(0, 8)}`, name: "Acme Robotics" };
    await createTestApi().POST("/tenants", { body });
    await provide({ ...body, path: (path = "") => `/t/${body.slug}${path}` });
  },
  api: async ({ tenant }, provide) => provide(createTestApi(tenant.slug)),
  mail: async ({ baseURL: _ }, provide) => provide(createMailbox(installation().smtp)),
  receiver: async ({ baseURL: _ }, provide) => {
    const receiver = await startReceiver();
    await provide(receiver);
    await receiver.close();
  },
});

/** For tests that begin with nobody signed in. Each has a new tab in its worker's browser. */
export const signedOutTest = ownContextTest.extend({
  context: async ({ workersBrowser }, provide) => {
    await provide(workersBrowser.context);
    await workersBrowser.reset();
  },
});

/** For tests that begin with the operator signed in. */
export const test = signedOutTest.extend({
  page: async ({ page }, provide) => {
    await signInAs(page.request, OPERATOR);
    await provide(page);
  },
});

/** Signs in without the form. Pass `page.request`, which shares the page's cookies. */
export async function signInAs(request: APIRequestContext, { email, password }: Account) {
  const { csrfToken } = (await (await request.get("/api/auth/csrf")).json()) as { csrfToken: string };
  await request.post("/api/auth/callback/password", { form: { email, password, csrfToken }, maxRedirects: 0 });
  await expect(await request.get("/api/v1/me")).toBeOK();
}
