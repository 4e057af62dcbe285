import { expect, onTestFinished, test } from "vitest";
import { COMMAND_LINE } from "@/lib/accounts/audit/audit";
import { openSession } from "@/lib/accounts/sessions/open-session";
import { signIn } from "@/lib/accounts/sessions/sign-in";
import { createSignInLink, signInByLink } from "@/lib/accounts/sessions/sign-in-links";
import { createResetLinkFromCli } from "@/lib/accounts/users/create-reset-link";
import { lockAccount } from "@/lib/accounts/users/find-account";
import { hashPassword } from "@/lib/accounts/users/passwords";
import { ROUTES } from "@/lib/api/route-table";
import { appCode } from "@/testing/authenticator";
import { useInstallation } from "@/testing/installation";
import { newTenant, sessionClient } from "@/testing/tenant";
import { removeSecondFactor } from "./change-second-factor";

const app = useInstallation({ workers: 0 });
const currentPassword = "correct horse battery";
const passwordHash = await hashPassword(currentPassword);
const tokenOf = (link) => new URL(link).searchParams.get("token");
const statusOf = async (client, path = "/me") => (await client.request("GET", path)).status;
let addresses = 0;
/** Each try comes from another address. */
const visitor = () => ({ ...app.services, address: `192.0.2.${addresses++}` });

async function newPerson(options = {}) {
  const tenant = await newTenant(app);
  const person = await tenant.signIn("OWNER", options);
  await app.services.db.user.update({ where: { id: person.userId }, data: { passwordHash } });
  return {
    ...person,
    tenant,
    session: async (method) => sessionClient(app, await openSession(app.services.db, person.userId, method)),
    tryCode: async (code, password = currentPassword) =>
      (await signIn(visitor(), person.email, password, code)).refusal ?? "in",
    async enrol() {
      const { key } = await person.post("/me/second-factor", { currentPassword });
      const firstCode = appCode(key);
      return { key, firstCode, ...(await person.post("/me/second-factor/confirm", { code: firstCode })) };
    },
  };
}

test("enrolling takes the password and a first code from the same session, and ends the others", async () => {
  const person = await newPerson();
  const other = await person.session("password");
  const confirm = (client, code) => client.request("POST", "/me/second-factor/confirm", { code });
  expect((await person.request("POST", "/me/second-factor", { currentPassword: "a guess" })).status).toBe(422);
  const othersKey = (await other.post("/me/second-factor", { currentPassword })).key;
  const { key, uri } = await person.post("/me/second-factor", { currentPassword });
  expect(key).not.toBe(othersKey);
  expect(new URL(uri).searchParams.get("secret")).toBe(key);
  expect((await person.post("/me/second-factor", { currentPassword })).key).toBe(key);
  expect((await confirm(other, appCode(key))).status).toBe(409);
  expect((await confirm(person, appCode(key, -2))).status).toBe(422);
  expect(await person.tryCode("")).toBe("in");

  const { recoveryCodes } = (await confirm(person, appCode(key))).body;
  expect(new Set(recoveryCodes).size).toBe(10);
  expect([await statusOf(person), await statusOf(other)]).toEqual([200, 401]);
  expect(await person.tryCode(" ")).toBe("code_required");
  expect((await person.request("POST", "/me/second-factor", { currentPassword })).status).toBe(409);
  const [{ stored }] = await app.sql(
    "select f::text || encode(sealed_secret, 'escape') as stored from hookwright.second_factor f where user_id = $1",
    person.userId,
  );
  for (const secret of [key, recoveryCodes[0], recoveryCodes[0].replaceAll("-", "")]) {
    expect(stored).not.toContain(secret);
  }
});

test("a code works once, however it is typed and however many send it at once", async () => {
  const person = await newPerson();
  const { key, firstCode, recoveryCodes } = await person.enrol();
  const atOnce = async (code) => (await Promise.all([1, 2, 3].map(() => person.tryCode(code)))).sort();
  expect(await person.tryCode(firstCode)).toBe("invalid_code");
  expect(await person.tryCode(recoveryCodes[0], "a guess")).toBe("invalid_credentials");
  const once = ["in", "invalid_code", "invalid_code"];
  expect(await atOnce(appCode(key, 1).replace(/^.../, " $&\u00a0-"))).toEqual(once);
  expect(await atOnce(recoveryCodes[0].toUpperCase().replaceAll("-", " ").replaceAll("0", "O"))).toEqual(once);
  expect((await person.get("/me/sign-in")).secondFactor).toEqual({ recoveryCodesLeft: 9 });

  const renewed = await person.post("/me/second-factor/recovery-codes", { currentPassword });
  expect(await person.tryCode(recoveryCodes[1])).toBe("invalid_code");
  expect(await person.tryCode(renewed.recoveryCodes[1])).toBe("in");
});

test("guesses are limited for the account, and neither a sign-in, a new password nor a link gets round the factor", async () => {
  const person = await newPerson();
  const { recoveryCodes } = await person.enrol();
  const guess = async (times) => (await Promise.all(Array.from({ length: times }, () => person.tryCode("x")))).sort();
  await guess(8);
  expect(await person.tryCode(recoveryCodes[0])).toBe("in");
  expect(await guess(3)).toEqual(["codes_limited", "invalid_code", "invalid_code"]);
  const wrongCodes = { action: "user.wrong_code_given", targetName: person.email };
  expect(await app.services.db.auditEntry.count({ where: wrongCodes })).toBe(10);

  await person.post("/me/password", { currentPassword, password: currentPassword });
  const token = tokenOf(await createResetLinkFromCli(app.services, person.email));
  const reset = await app.anonymous.request("POST", "/password-resets/complete", { token, password: currentPassword });
  expect([reset.status, reset.headers.get("set-cookie")]).toEqual([200, null]);
  const link = tokenOf(await createSignInLink(app.services.db, app.services, person.userId));
  expect(await signInByLink(visitor(), link, "", "")).toEqual({ refusal: "code_required" });
  expect([await person.tryCode(""), await person.tryCode(recoveryCodes[1])]).toEqual([
    "code_required",
    "codes_limited",
  ]);

  // A quarter of an hour later, twice more, and the day's guesses are gone too.
  const wait = () => app.sql("update hookwright.rate_limit set expire = expire - 901000");
  await wait();
  expect(await person.tryCode(recoveryCodes[1])).toBe("in");
  await guess(10).then(wait);
  await guess(10).then(wait);
  expect(await person.tryCode(recoveryCodes[2])).toBe("codes_limited");

  const session = await person.session("password");
  await app.services.db.$transaction(async (tx) =>
    removeSecondFactor(tx, COMMAND_LINE, await lockAccount(tx, person.userId)),
  );
  expect([await statusOf(session), await person.tryCode("")]).toEqual([401, "in"]);
});

test("once it is required, a session that came by a password alone can do nothing but enrol", async () => {
  const operator = await newPerson({ isOperator: true });
  const [bySso, portal] = [await operator.session("sso"), await operator.tenant.openPortal()];
  await operator.post("/me/second-factor", { currentPassword });
  onTestFinished(() => app.sql("delete from hookwright.sign_in_policy"));
  await operator.patch("/platform/sign-in", { requireSecondFactor: true });

  const open = [];
  for (const { method, path } of ROUTES.filter(({ access }) => access !== "public")) {
    const { body } = await operator.request(method, path.replace("{id}", "unknown"));
    if (body.error?.code !== "second_factor_required") open.push(`${method} ${path}`);
  }
  expect(open).toEqual(["GET /me", "GET /me/sign-in", "POST /me/second-factor", "POST /me/second-factor/confirm"]);
  expect(await operator.get("/me")).toMatchObject({ mustEnrol: true, tenants: [] });
  for (const client of [portal, operator.tenant.api]) expect(await statusOf(client, "/webhooks")).toBe(200);
  expect((await bySso.get("/platform-audit-log")).data[0].action).toBe("second_factor.required");

  const { withoutSecondFactor } = await bySso.get("/platform/sign-in");
  await operator.enrol();
  expect((await operator.get("/platform/sign-in")).withoutSecondFactor).toBe(withoutSecondFactor - 1);
  await operator.post("/me/second-factor/remove", { currentPassword });
  expect(await statusOf(operator, "/webhooks")).toBe(403);
});
