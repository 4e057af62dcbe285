import { describe, expect, test } from "vitest";
import { signIn } from "@/lib/accounts/sessions/sign-in";
import { createResetLinkFromCli } from "@/lib/accounts/users/create-reset-link";
import { useMailingInstallation } from "@/testing/mailing-installation";
import { newTenant, POLLING, sessionClient } from "@/testing/tenant";

const { app, smtp } = useMailingInstallation({ settings: { logLevel: "silent" } });
const password = "a long enough password";
const tokenIn = (text) => /token=([\w-]+)/.exec(text)[1];
const visitor = () => ({ ...app.services, address: "192.0.2.1" });
const statusOf = async (client, method, path, body?) => (await client.request(method, path, body)).status;

async function signInAs(email, typed = password) {
  const { sessionToken } = await signIn(visitor(), email, typed);
  return sessionToken && sessionClient(app, sessionToken);
}

async function newAccount(email, role = "ADMIN") {
  const tenant = await newTenant(app);
  const owner = await tenant.signIn("OWNER");
  const { url } = await owner.post("/members", { email, role });
  await app.anonymous.post("/invitations/join", { token: tokenIn(url), name: "New", password });
  return { tenant, owner, person: (await signInAs(email)).with({ "hookwright-tenant": tenant.slug }) };
}

async function memberId(client, email) {
  return (await client.get("/members")).data.find((member) => member.email === email).id;
}

describe("an invitation", () => {
  test("is e-mailed, makes nobody a member until it is opened, and works once", async () => {
    const owner = await (await newTenant(app, { name: "<img src=x onerror=1>" })).signIn("OWNER");
    await owner.post("/members", { email: " Invited@Example.com", role: "viewer" });
    await expect.poll(() => smtp.mailsTo("invited@example.com"), POLLING).toHaveLength(1);
    const [mail] = smtp.mailsTo("invited@example.com");
    expect(mail).toMatchObject({ html: undefined, text: expect.stringContaining("<img src=x onerror=1>") });
    expect((await owner.get("/members")).data).toHaveLength(1);

    const join = () =>
      statusOf(app.anonymous, "POST", "/invitations/join", { token: tokenIn(mail.text), name: "New", password });
    expect((await Promise.all([join(), join()])).sort()).toEqual([200, 422]);
    expect((await owner.get("/members")).data[0]).toMatchObject({ email: "invited@example.com", role: "VIEWER" });
  });

  test("never sets the password of an account that exists: that person signs in, and then has two tenants", async () => {
    const { person } = await newAccount("twice@example.com");
    const owner = await (await newTenant(app)).signIn("OWNER");
    const token = tokenIn((await owner.post("/members", { email: "twice@example.com", role: "VIEWER" })).url);

    expect(await app.anonymous.post("/invitations/open", { token })).toMatchObject({ hasAccount: true });
    expect(
      await statusOf(app.anonymous, "POST", "/invitations/join", {
        token,
        name: "X",
        password: "chosen by the inviter",
      }),
    ).toBe(409);
    expect(await statusOf(owner, "POST", "/invitations/accept", { token })).toBe(403);
    await person.post("/invitations/accept", { token });

    expect((await person.get("/me")).tenants.map(({ role }) => role).sort()).toEqual(["ADMIN", "VIEWER"]);
    expect(await signInAs("twice@example.com", "chosen by the inviter")).toBeUndefined();
  });

  test("ends when it expires, is withdrawn, or its inviter loses the right to make it", async () => {
    const tenant = await newTenant(app);
    const [owner, admin] = [await tenant.signIn("OWNER"), await tenant.signIn("ADMIN")];
    const invite = (by, email) => by.post("/members", { email, role: "ADMIN" });
    const invitations = [
      await invite(owner, "late@example.com"),
      await invite(owner, "off@example.com"),
      await invite(admin, "back@example.com"),
    ];
    await app.sql(
      "update hookwright.invitation set expires_at = now() - interval '1 second' where email = 'late@example.com'",
    );
    await owner.delete(`/invitations/${invitations[1].id}`);
    await owner.patch(`/members/${await memberId(owner, admin.email)}`, { role: "VIEWER" });

    for (const { url } of invitations)
      expect(await statusOf(app.anonymous, "POST", "/invitations/open", { token: tokenIn(url) })).toBe(422);
  });

  test("that replaces one to a wrong address ends that link, and is refused if a colleague was quicker", async () => {
    const tenant = await newTenant(app);
    const [owner, admin] = [await tenant.signIn("OWNER"), await tenant.signIn("ADMIN")];
    const wrong = await owner.post("/members", { email: "kim@exmaple.com", role: "ADMIN" });
    const boss = await owner.post("/members", { email: "boss@example.com", role: "OWNER" });
    const foreign = await (await newTenant(app)).signIn("OWNER");
    const replace = (by, { id }, email) => by.request("POST", "/members", { email, role: "ADMIN", replaces: id });

    expect((await replace(foreign, wrong, "kim@example.com")).status).toBe(409);
    expect((await replace(admin, boss, "kim@example.com")).status).toBe(403);
    expect((await replace(admin, wrong, "kim@example.com")).status).toBe(201);
    expect((await replace(owner, wrong, "kim@example.org")).body.error.code).toBe("invitation_gone");

    expect(await statusOf(app.anonymous, "POST", "/invitations/open", { token: tokenIn(wrong.url) })).toBe(422);
    expect((await owner.get("/invitations")).data).toMatchObject([{ email: "kim@example.com" }, { id: boss.id }]);
    expect((await owner.get("/audit-log")).data.slice(0, 2)).toMatchObject([
      { action: "invitation.created", targetName: "kim@example.com" },
      { action: "invitation.withdrawn", targetName: "kim@exmaple.com" },
    ]);
  });

  test("that a demotion or removal withdraws is named in the audit log", async () => {
    const tenant = await newTenant(app);
    const [owner, demoted] = [await tenant.signIn("OWNER"), await tenant.signIn("OWNER")];
    await demoted.post("/members", { email: "next-owner@example.com", role: "OWNER" });
    await demoted.post("/members", { email: "next-admin@example.com", role: "ADMIN" });
    const path = `/members/${await memberId(owner, demoted.email)}`;

    await owner.patch(path, { role: "ADMIN" });
    expect((await owner.get("/invitations")).data).toMatchObject([{ email: "next-admin@example.com" }]);
    await owner.delete(path);
    const entries = (await owner.get("/audit-log")).data.filter(({ action }) => action === "invitation.withdrawn");
    expect(entries).toMatchObject([
      { actorName: owner.email, targetName: "next-admin@example.com", details: { invitedBy: demoted.email } },
      { actorName: owner.email, targetName: "next-owner@example.com", details: { invitedBy: demoted.email } },
    ]);
  });

  test("lets in somebody who first tried ten times to sign in without an account", async () => {
    for (let tries = 0; tries < 10; tries++) await signInAs("eager@example.com");
    const { person } = await newAccount("eager@example.com");
    expect(await person.get("/me")).toMatchObject({ email: "eager@example.com" });
  });
});

describe("roles", () => {
  test("an admin can't add, change or remove an owner", async () => {
    const tenant = await newTenant(app);
    const [owner, admin] = [await tenant.signIn("OWNER"), await tenant.signIn("ADMIN")];
    const [ownerPath, adminPath] = await Promise.all(
      [owner, admin].map(async ({ email }) => `/members/${await memberId(admin, email)}`),
    );
    expect([
      await statusOf(admin, "POST", "/members", { email: "boss@example.com", role: "OWNER" }),
      await statusOf(admin, "PATCH", adminPath, { role: "OWNER" }),
      await statusOf(admin, "PATCH", ownerPath, { role: "VIEWER" }),
      await statusOf(admin, "DELETE", ownerPath),
    ]).toEqual([403, 403, 403, 403]);
  });

  test("the last owner stays, also when two leave at once", async () => {
    const tenant = await newTenant(app);
    const owners = [await tenant.signIn("OWNER"), await tenant.signIn("OWNER")];
    const statuses = await Promise.all(owners.map((owner) => statusOf(owner, "DELETE", `/me/tenants/${tenant.id}`)));
    expect([...statuses].sort()).toEqual([204, 409]);

    const last = owners[statuses.indexOf(409)];
    expect(await statusOf(last, "PATCH", `/members/${await memberId(last, last.email)}`, { role: "ADMIN" })).toBe(409);
  });

  test("a change holds from the next request, and a removed member's cookie is dead", async () => {
    const { owner, person } = await newAccount("removed@example.com");
    const path = `/members/${await memberId(owner, "removed@example.com")}`;
    await person.post("/webhooks", { inbox: true });
    await owner.patch(path, { role: "VIEWER" });
    expect(await statusOf(person, "POST", "/webhooks", { inbox: true })).toBe(403);
    await owner.delete(path);
    expect(await statusOf(person, "GET", "/webhooks")).toBe(401);
  });

  test("the operator is an owner of any tenant", async () => {
    const operator = await (await newTenant(app)).signIn("VIEWER", { isOperator: true });
    const elsewhere = operator.with({ "hookwright-tenant": (await newTenant(app)).slug });
    expect(await statusOf(elsewhere, "POST", "/members", { email: "first@example.com", role: "OWNER" })).toBe(201);
  });
});

describe("a password", () => {
  test("is changed with the current one, which ends the sessions of every browser", async () => {
    const { person } = await newAccount("changes@example.com");
    const otherBrowser = await signInAs("changes@example.com");
    expect(
      await statusOf(person, "POST", "/me/password", { currentPassword: "wrong", password: "another long one" }),
    ).toBe(422);
    await person.post("/me/password", { currentPassword: password, password: "another long one" });

    expect([await statusOf(person, "GET", "/me"), await statusOf(otherBrowser, "GET", "/me")]).toEqual([401, 401]);
    expect(await signInAs("changes@example.com")).toBeUndefined();
    expect(await signInAs("changes@example.com", "another long one")).toBeDefined();
  });

  test("is reset with the newest link only, and then works also after ten wrong ones", async () => {
    const email = "locked@example.com";
    await newAccount(email);
    for (let tries = 0; tries < 10; tries++) await signInAs(email, "a wrong guess");
    expect(await signIn(visitor(), email, password)).toEqual({ refusal: "rate_limited" });
    const older = tokenIn(await createResetLinkFromCli(app.services, email));
    const token = tokenIn(await createResetLinkFromCli(app.services, email));

    expect(await statusOf(app.anonymous, "POST", "/password-resets/complete", { token: older, password })).toBe(422);
    expect(await app.anonymous.post("/password-resets/open", { token })).toEqual({ email });
    await app.anonymous.post("/password-resets/complete", { token, password: "remembered this time" });
    expect(await signInAs(email, "remembered this time")).toBeDefined();
    expect(await statusOf(app.anonymous, "POST", "/password-resets/open", { token })).toBe(422);
  });

  test("is reset by e-mail, which is retried while the server is down and can't be flooded", async () => {
    await newAccount("forgets@example.com");
    await expect.poll(() => smtp.mailsTo("forgets@example.com"), POLLING).toHaveLength(1);
    const ask = (email) => statusOf(app.anonymous, "POST", "/password-resets", { email });
    smtp.state.refuse = { connect: "421 Try later" };
    expect([await ask("FORGETS@example.com"), await ask("nobody@example.com")]).toEqual([204, 204]);
    await expect.poll(() => smtp.state.refusals, POLLING).toBeGreaterThan(0);
    smtp.state.refuse = {};

    await expect.poll(() => smtp.mailsTo("forgets@example.com"), POLLING).toHaveLength(2);
    await app.anonymous.post("/password-resets/complete", {
      token: tokenIn(smtp.mailsTo("forgets@example.com")[1].text),
      password: "remembered this time",
    });
    expect(await signInAs("forgets@example.com", "remembered this time")).toBeDefined();
    expect([await ask("nobody@example.com"), await ask("nobody@example.com"), await ask("nobody@example.com")]).toEqual(
      [204, 204, 429],
    );
  });
});
