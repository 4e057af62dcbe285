import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { COMMAND_LINE } from "@/lib/accounts/audit/audit";
import { signIn } from "./sign-in";
import { createSignInLink, signInByLink } from "./sign-in-links";
import { changeEmail } from "@/lib/accounts/users/change-email";
import { createResetLinkFromCli } from "@/lib/accounts/users/create-reset-link";
import { lockAccount, lockNamedAccount } from "@/lib/accounts/users/find-account";
import { appCode } from "@/testing/authenticator";
import { useInstallation } from "@/testing/installation";
import { newTenant, sessionClient } from "@/testing/tenant";
import { discoverProvider } from "@/lib/accounts/sso/discovery";
import { unlinkIdentity } from "@/lib/accounts/sso/link-identity";
import { readClaims } from "@/lib/accounts/sso/read-claims";
import { signInByProvider } from "./sign-in-by-provider";

// The protocol is tested in a browser, in e2e/sso.spec.ts. Nothing here calls the provider, and no worker sends the mail.
const issuer = "https://login.invalid";
const app = useInstallation({
  workers: 0,
  settings: {
    oidc: { issuer, clientId: "a", clientSecret: "b" },
    smtpUrl: "smtp://mail.invalid",
    mailFrom: "a@b.test",
  },
});
const password = "chosen by whom?";
const tokenOf = (link) => new URL(link).searchParams.get("token");
const visitor = () => ({ ...app.services, address: "192.0.2.1" });
const sso = (person) => signInByProvider(visitor(), { issuer, name: null, ...person });
const meOf = async ({ sessionToken }) => (await (await sessionClient(app, sessionToken)).request("GET", "/me")).body;
const SIGNED_OUT = { error: { code: "unauthenticated" } };

function turnPasswordsOff() {
  app.settings.passwords = false;
  onTestFinished(() => void (app.settings.passwords = true));
}

async function invited(email = `${randomUUID()}@example.com`) {
  const owner = await (await newTenant(app)).signIn("OWNER");
  const { url } = await owner.post("/members", { email, role: "ADMIN" });
  const join = () => app.anonymous.request("POST", "/invitations/join", { token: tokenOf(url), name: "N", password });
  return { person: { email, subject: randomUUID() }, owner, join };
}

test.each([
  [{ email: " Ada@Example.com", email_verified: true }, {}, "ada@example.com"],
  [{}, { email: "ada@example.com", email_verified: "True" }, "ada@example.com"],
  [{ email: "ada@example.com", xms_edov: true }, { email: "ada@example.com" }, "ada@example.com"],
  [{ email: "ada@example.com", email_verified: "false", xms_edov: true }, {}, null],
  [{ email: "ada@example.com" }, { email_verified: true }, null],
  [{ email: "\u212aim@example.com", email_verified: true }, {}, null],
])("the ID token %j with the userinfo %j vouches for %s", (idToken, userinfo, email) => {
  expect(readClaims(idToken, userinfo).email).toBe(email);
});

test("discovery gives the issuer's own spelling, or names what is wrong", async () => {
  const endpoints = { authorization_endpoint: issuer, token_endpoint: issuer, userinfo_endpoint: issuer };
  const server = createServer(({ url }, response) =>
    response.end(url.startsWith("/page") ? "<html>" : JSON.stringify({ issuer: `${origin}/`, ...endpoints })),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  expect((await discoverProvider({ issuer: origin })).issuer).toBe(`${origin}/`);
  await expect(discoverProvider({ issuer: `${origin}/common` })).rejects.toThrow(`calls itself ${origin}/.`);
  await expect(discoverProvider({ issuer: `${origin}/page` })).rejects.toThrow("answered 200, without the issuer");
  await once(server.close(), "close");
  await expect(discoverProvider({ issuer: origin })).rejects.toThrow("can't be reached");
});

test("with passwords off, setting up takes none, and the operator is linked by e-mail", async () => {
  turnPasswordsOff();
  const body = {
    token: app.services.keyring.setupToken,
    name: "Ada",
    email: "ada@example.com",
    tenant: { slug: "a1" },
  };
  expect((await app.anonymous.request("POST", "/setup", { ...body, password })).body.error.code).toBe("passwords_off");
  await app.anonymous.post("/setup", body);
  expect(await meOf(await sso({ subject: "ada", email: body.email }))).toMatchObject({ isOperator: true });
});

test("only the invited get an account, which from then on goes by issuer and subject while they are a member", async () => {
  const { person, owner, join } = await invited();
  const second = await invited(person.email);
  const expired = (await invited()).person;
  await app.sql("update hookwright.invitation set expires_at = now() where email = $1", expired.email);
  const accounts = await app.services.db.user.count();
  expect(await sso(expired)).toEqual({ refusal: "not_invited" });
  expect(await sso({ ...person, email: null })).toEqual({ refusal: "email_unverified" });
  expect(await app.services.db.user.count()).toBe(accounts);

  const me = await meOf(await sso(person));
  expect(me).toMatchObject({ email: person.email, tenants: [{ role: "ADMIN" }, { role: "ADMIN" }] });
  expect((await join()).status).toBe(422);
  expect((await (await invited(person.email)).join()).status).toBe(409);
  for (const email of [null, owner.email]) expect((await meOf(await sso({ ...person, email }))).id).toBe(me.id);
  expect(await sso({ ...person, subject: "another" })).toEqual({ refusal: "other_identity" });
  expect(await sso({ ...person, issuer: "https://another.test" })).toEqual({ refusal: "other_identity" });

  const before = await sso(person);
  const { id } = await app.services.db.user.findUnique({ where: { email: person.email } });
  await app.services.db.$transaction(async (tx) => unlinkIdentity(tx, COMMAND_LINE, await lockAccount(tx, id)));
  expect(await meOf(before)).toMatchObject(SIGNED_OUT);
  expect((await meOf(await sso({ ...person, subject: "another" }))).id).toBe(me.id);

  await app.sql("delete from hookwright.invitation where email = $1", person.email);
  for (const each of [owner, second.owner]) {
    await each.delete(`/members/${(await each.get("/members")).data.find(({ userId }) => userId === me.id).id}`);
  }
  expect(await sso({ ...person, subject: "another" })).toEqual({ refusal: "not_invited" });
});

test("somebody who was removed gets back in by a new invitation, to a new address once the operator has changed it", async () => {
  const { person, owner } = await invited();
  const { id } = await meOf(await sso(person));
  async function removeAndInvite(email) {
    await owner.delete(`/members/${(await owner.get("/members")).data.find(({ userId }) => userId === id).id}`);
    await owner.post("/members", { email, role: "VIEWER" });
  }
  await removeAndInvite(person.email);
  expect(await meOf(await sso(person))).toMatchObject({ id, tenants: [{ role: "VIEWER" }] });

  const email = `new.${person.email}`;
  await removeAndInvite(email);
  expect(await sso({ ...person, email })).toEqual({ refusal: "old_address" });
  const change = (from, to) =>
    app.services.db.$transaction(async (tx) =>
      changeEmail(tx, { ...app.services, ...COMMAND_LINE }, await lockNamedAccount(tx, from), to),
    );
  await expect(change(person.email, owner.email)).rejects.toThrow("has an account");
  await expect(change(person.email, "new")).rejects.toThrow("isn't an e-mail address");
  await change(person.email, ` ${email.toUpperCase()}`);
  expect(await meOf(await sso({ ...person, email }))).toMatchObject({ id, email, tenants: [{ role: "VIEWER" }] });

  await owner.post("/members", { email: person.email, role: "ADMIN" });
  await change(email, person.email);
  expect(await app.services.db.invitation.count({ where: { email: person.email } })).toBe(0);
});

test("an account that its inviter made is linked only with its password and code, and the inviter keeps no way in", async () => {
  const { person, join } = await invited();
  await join();
  const inviters = await signIn(visitor(), person.email, password);
  const client = await sessionClient(app, inviters.sessionToken);
  const { key } = await client.post("/me/second-factor", { currentPassword: password });
  const { recoveryCodes } = await client.post("/me/second-factor/confirm", { code: appCode(key) });
  await app.anonymous.post("/password-resets", { email: person.email });
  expect(await app.services.db.passwordReset.count()).toBe(1);

  const token = tokenOf((await sso(person)).linkUrl);
  const link = (...given) => signInByLink(visitor(), token, ...given);
  expect(await link("", recoveryCodes[0])).toEqual({ refusal: "invalid_credentials" });
  expect(await link(password, "")).toEqual({ refusal: "code_required" });
  expect(await link(password, "x")).toEqual({ refusal: "invalid_code" });
  expect((await client.get("/me/sign-in")).sso).toBe(false);
  expect(await meOf(await link(password, recoveryCodes[0]))).toMatchObject({ email: person.email });

  expect(await link(password, recoveryCodes[1])).toEqual({ refusal: "link_gone" });
  expect(await meOf(inviters)).toMatchObject(SIGNED_OUT);
  expect(await signIn(visitor(), person.email, password, recoveryCodes[1])).toEqual({ refusal: "invalid_credentials" });
  await app.anonymous.post("/password-resets", { email: person.email });
  expect(await app.services.db.passwordReset.count()).toBe(0);
  expect(await sso(person)).toHaveProperty("sessionToken");
});

test("with passwords off, one only links an account, within the limit of guesses, and the command line's link gets in", async () => {
  const [member, guessed, newcomer] = [await invited(), await invited(), await invited()];
  await Promise.all([member.join(), guessed.join()]);
  const { email } = member.person;
  const byPassword = await signIn(visitor(), email, password);
  const token = tokenOf(await createResetLinkFromCli(app.services, email));
  turnPasswordsOff();

  const cliLink = tokenOf(await createSignInLink(app.services.db, app.services, member.owner.userId));
  const tries = await Promise.all([1, 2].map(() => signInByLink(visitor(), cliLink, "", "")));
  expect(tries.filter(({ refusal }) => refusal)).toEqual([{ refusal: "link_gone" }]);
  const owner = await sessionClient(app, tries.find(({ sessionToken }) => sessionToken).sessionToken);
  expect(await signIn(visitor(), email, password)).toEqual({ refusal: "passwords_off" });
  expect(await meOf(byPassword)).toMatchObject(SIGNED_OUT);
  await expect(createResetLinkFromCli(app.services, email)).rejects.toThrow("user sign-in-link");
  const refused = [
    await newcomer.join(),
    await app.anonymous.request("POST", "/password-resets", { email }),
    await app.anonymous.request("POST", "/password-resets/complete", { token, password }),
    await owner.request("POST", "/me/password", { currentPassword: password, password }),
  ];
  expect(refused.map(({ body }) => body.error.code)).toEqual(Array(4).fill("passwords_off"));

  const link = async ({ person }, typed) => signInByLink(visitor(), tokenOf((await sso(person)).linkUrl), typed, "");
  expect(await meOf(await link(member, password))).toMatchObject({ email });
  for (let guess = 0; guess < 10; guess++) await link(guessed, "a guess");
  expect(await link(guessed, password)).toEqual({ refusal: "rate_limited" });

  const late = tokenOf(await createSignInLink(app.services.db, app.services, member.owner.userId));
  await app.sql("update hookwright.sign_in_link set expires_at = expires_at - interval '15 minutes'");
  expect(await signInByLink(visitor(), late, "", "")).toEqual({ refusal: "link_gone" });
});
