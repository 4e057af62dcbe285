import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { freePort } from "@/testing/running-app";
import { expect, ownContextTest } from "./support/fixtures";
import { button, codeBlock, field, rows } from "./support/screen";

// The demo is its own installation.
const test = ownContextTest.extend({ baseURL: undefined });

test("the demo has a past and live traffic, touches nothing of the user's, and leaves nothing behind", async ({
  page,
}) => {
  test.slow();
  // Stands for the user's own database, mail server and receiver.
  let connections = 0;
  const theirs = createServer((socket) => (connections++, socket.destroy())).listen(0, "127.0.0.1");
  await once(theirs, "listening");
  const theirHost = `127.0.0.1:${(theirs.address() as AddressInfo).port}`;
  const theirFolder = mkdtempSync(join(tmpdir(), "hookwright-theirs-"));
  const port = await freePort();
  const env = {
    ...process.env,
    PORT: String(port),
    DATABASE_URL: `postgres://user:password@${theirHost}/app`,
    SMTP_URL: `smtp://${theirHost}`,
    MAIL_FROM: "hooks@example.com",
    HOOKWRIGHT_SECRET_KEY: "k".repeat(32),
    HOOKWRIGHT_INTERNAL_URL: `http://${theirHost}`,
    HOOKWRIGHT_ALLOW_CIDRS: "127.0.0.0/8",
    HOOKWRIGHT_DATA_DIR: theirFolder,
  };
  const demo = spawn(process.execPath, ["--import=tsx", "demo/main.ts"], {
    env,
    stdio: ["ignore", "pipe", "inherit", "ipc"],
  });
  const exited = once(demo, "exit");
  let output = "";
  demo.stdout!.on("data", (text) => (output += text));

  try {
    await expect.poll(() => output, { timeout: 120_000 }).toContain("Password");
    const url = /running at (\S+)/.exec(output)![1]!;
    await page.goto(`${url}/sign-in`);
    await field(page, "E-mail").fill("owner@example.com");
    await field(page, "Password").fill(/Password +(\S+)/.exec(output)![1]!);
    await button(page, "Sign in").click();
    await expect(page.getByRole("group", { name: "Delivered" })).toContainText(/\d,\d{3}/);
    await expect(rows(page, "Rotations due").filter({ hasText: "billing" })).toBeVisible();
    await expect(rows(page, "Failing webhooks").filter({ hasText: "staging" })).toBeVisible();

    const headers = { "Hookwright-Tenant": "acme", Origin: url };
    const read = async (path: string) => (await page.request.get(`${url}/api/v1${path}`, { headers })).json();
    const [sandbox] = (await read("/webhooks?search=sandbox")).data;
    await expect.poll(async () => (await read(`/webhooks/${sandbox.id}/inbox`)).requests[0]?.signature).toBe("valid");

    const [warehouse] = (await read("/webhooks?search=warehouse")).data;
    const deadLetters = (await read(`/deliveries?status=FAILED&webhookId=${warehouse.id}&limit=250`)).data;
    // The chart's sum comes from the rollups, and the count from the deliveries themselves.
    // Live traffic may add to one between the two readings.
    const gap = ({ totals, deadLetters }: any) => totals.deadLettered - deadLetters;
    await expect.poll(async () => gap(await read("/stats?period=30d"))).toBe(0);
    await page.goto(`${url}/t/acme/history/${deadLetters[0].id}`);
    await button(page, "Replay").click();
    await expect(page.getByText("Delivered", { exact: true }).first()).toBeVisible();
    await expect(codeBlock(page, "Response").first()).toContainText("made-up-receiver");

    const refused = await page.request.post(`${url}/api/v1/webhooks`, {
      headers,
      data: { url: `https://${theirHost}/` },
    });
    expect((await refused.json()).error.fields.url).toContain("The demo sends nothing to real hosts");
    await page.close();
  } finally {
    demo.kill("SIGINT");
    await exited;
    theirs.close();
    expect.soft(readdirSync(theirFolder)).toEqual([]);
    rmSync(theirFolder, { recursive: true });
  }
  expect(demo.exitCode).toBe(0);
  expect(connections).toBe(0);
  expect(existsSync(/history in (.+)/.exec(output)![1]!)).toBe(false);
});
