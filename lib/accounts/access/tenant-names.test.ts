import { expect, test } from "vitest";
import { createKeyFromCli } from "@/lib/accounts/api-keys/create-key-from-cli";
import { useInstallation } from "@/testing/installation";
import { newTenant } from "@/testing/tenant";

const app = useInstallation({ workers: 0 });
const WHY = "A slug has no capital letters, and must match exactly.";

test("a slug with capitals can't be made, at set-up or later", async () => {
  const tenant = { slug: "cus_Ab1" };
  const account = {
    token: app.services.keyring.setupToken,
    name: "Ada",
    email: "a@example.com",
    password: "0123456789",
  };
  const refusal = (fields) => ({ status: 422, body: { error: { fields } } });
  expect(await app.platform.request("POST", "/tenants", tenant)).toMatchObject(refusal({ slug: WHY }));
  expect(await app.anonymous.request("POST", "/setup", { ...account, tenant })).toMatchObject(
    refusal({ "tenant.slug": WHY }),
  );
  expect((await app.platform.get("/tenants")).data).toEqual([]);
});

test("a slug with capitals names no tenant in a header, a filter, SQL or the command line, and the refusal says why", async () => {
  const { api } = await newTenant(app, { slug: "cus_zq9x" });
  const slug = "cus_zQ9X";
  for (const client of [app.platform, api]) {
    const reply = await client.request("POST", "/events", { type: "a", data: 1 }, { "hookwright-tenant": slug });
    expect(reply).toMatchObject({ status: 404, body: { error: { message: expect.stringContaining(WHY) } } });
  }
  await expect(app.platform.get(`/tenants?slug=${slug}`)).rejects.toThrow(WHY);
  await expect(app.sql("select hookwright.publish($1, 'a', '1')", slug)).rejects.toThrow(WHY);
  await expect(app.sql("select hookwright.publish('nobody', 'a', '1')")).rejects.toThrow(/the slug 'nobody'\.$/);
  await expect(createKeyFromCli(app.services, { tenantName: slug, name: "CLI" })).rejects.toThrow(WHY);
  expect((await api.get("/events")).data).toEqual([]);
});
