import { beforeAll, expect, test } from "vitest";
import { createResetLinkFromCli } from "@/lib/accounts/users/create-reset-link";
import { pendingSetupLink } from "@/lib/configuration/setup/complete-setup";
import { useInstallation } from "@/testing/installation";
import { sessionClient } from "@/testing/tenant";
import { signIn } from "./sign-in";

const app = useInstallation({ workers: 0 });
const operator = { name: "Operator", email: " Operator@Example.com", password: "café au lait 123" };
const tokenOf = (link) => new URL(link).searchParams.get("token");
const from = (address) => ({ ...app.services, address });
let setupStatuses;

beforeAll(async () => {
  const token = tokenOf(await pendingSetupLink(app.services));
  const setUp = async (fields) =>
    (await app.anonymous.request("POST", "/setup", { ...operator, token, tenant: { slug: "acme" }, ...fields })).status;
  setupStatuses = [await setUp({ token: "guess" }), ...(await Promise.all([setUp({}), setUp({})])).sort()];
});

test("the set-up link works once, and only with its token", async () => {
  expect(setupStatuses).toEqual([403, 201, 409]);
  expect(await pendingSetupLink(app.services)).toBeNull();
});

test("an e-mail in any case and a password in either Unicode form sign in as the operator", async () => {
  const { sessionToken } = await signIn(
    from("192.0.2.1"),
    "OPERATOR@example.com\n",
    operator.password.normalize("NFD"),
  );
  expect(await (await sessionClient(app, sessionToken)).get("/me")).toMatchObject({
    email: "operator@example.com",
    isOperator: true,
    tenants: [{ slug: "acme", role: "OWNER" }],
  });
});

test("nothing in a session's row makes a cookie", async () => {
  await signIn(from("192.0.2.1"), operator.email, operator.password);
  const [row] = await app.sql("select id, encode(token_hash, 'hex') from hookwright.console_session");
  for (const value of Object.values(row)) {
    expect((await (await sessionClient(app, value)).request("GET", "/me")).status).toBe(401);
  }
});

test("a wrong password and an unknown account are refused alike", async () => {
  const refused = { refusal: "invalid_credentials" };
  expect(await signIn(from("192.0.2.2"), operator.email, "not the password")).toEqual(refused);
  expect(await signIn(from("192.0.2.2"), "nobody\0@example.com", operator.password)).toEqual(refused);
});

test("ten wrong guesses stop that address, and not the account's owner elsewhere", async () => {
  const guesses = await Promise.all(
    Array.from({ length: 12 }, () => signIn(from("192.0.2.3"), operator.email, "guess")),
  );
  expect(guesses.filter(({ refusal }) => refusal === "rate_limited")).toHaveLength(2);
  expect(await signIn(from("192.0.2.3"), operator.email, operator.password)).toEqual({ refusal: "rate_limited" });
  expect(await signIn(from("192.0.2.4"), operator.email, operator.password)).toHaveProperty("sessionToken");
});

test("a reset link works once and ends every session", async () => {
  const session = await sessionClient(
    app,
    (await signIn(from("192.0.2.5"), operator.email, operator.password)).sessionToken,
  );
  const token = tokenOf(await createResetLinkFromCli(app.services, operator.email));
  const reset = () =>
    app.anonymous.request("POST", "/password-resets/complete", { token, password: operator.password });

  expect([(await reset()).status, (await reset()).status]).toEqual([200, 422]);
  expect((await session.request("GET", "/me")).status).toBe(401);
});
