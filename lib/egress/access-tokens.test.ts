import { expect, onTestFinished, test, vi } from "vitest";
import { AccessTokens, type AccessToken, type OAuthClient } from "./access-tokens";

const client: OAuthClient = {
  type: "OAUTH2",
  key: "one",
  tenantId: "",
  tokenUrl: "https://login.test/marked-path",
  clientId: "us",
  clientSecret: "marked s/cret",
  scope: "a b",
  audience: "https://api.test",
  credentialsIn: "HEADER",
};

function setUp(body: unknown, statusCode = 200) {
  const state = { now: 0, body, statusCode };
  const clock = vi.spyOn(performance, "now").mockImplementation(() => state.now);
  const post = vi.fn(async (_post) => {
    const text = typeof state.body === "string" ? state.body : JSON.stringify(state.body);
    return {
      statusCode: state.statusCode,
      headers: {},
      body: Buffer.from(text),
      durationMs: 0,
      error: null,
      errorDetail: null,
    };
  });
  const tokens = new AccessTokens(post);
  onTestFinished(() => (tokens.close(), clock.mockRestore()));
  return { tokens, post, state };
}

test.each([
  [{ token_type: "BEARER", expires_in: " 100 " }, 90],
  [{ token_type: "bearer", expires_in: 3600 }, 3570],
  [{}, 270],
  [{ expires_in: "soon" }, 270],
  [{ expires_in: 1e99 }, 86_370],
])("with %j a token is used for %i s", async (members, seconds) => {
  const { tokens, post } = setUp(`\uFEFF${JSON.stringify({ access_token: "t\n", ...members })}`);
  expect(await tokens.fetch(client)).toMatchObject({ value: "t", usableUntil: seconds * 1000 });
  expect(String(post.mock.calls[0][0].body)).toBe(
    "grant_type=client_credentials&scope=a+b&audience=https%3A%2F%2Fapi.test",
  );
});

test.each([
  [200, "<html>", "token_refused", /not with JSON/],
  [200, { access_token: "a\r\nb" }, "token_refused", /header can't hold/],
  [200, { access_token: "żeton" }, "token_refused", /header can't hold/],
  [200, { access_token: "marked", token_type: "DPoP", error: "marked" }, "token_refused", /isn't Bearer/],
  [302, "", "token_refused", /redirects/],
  [429, "null", "token_unavailable", /answered 429\.$/],
  [
    400,
    { error: "no\0", error_description: `marked s/cret marked+s%2Fcret ${btoa("us:marked+s%2Fcret")} /marked-path` },
    "token_refused",
    /400 \(no.:( \[masked\]){4}\)/,
  ],
])("%i %j gives no token", async (status, body, error, detail) => {
  const failure = await setUp(body, status).tokens.fetch(client);
  expect(failure).toEqual({ error, errorDetail: expect.stringMatching(detail) });
  expect(JSON.stringify(failure)).not.toContain("marked");
});

test("a token is renewed before its end, and outlasts a token server that is down meanwhile", async () => {
  const { tokens, post, state } = setUp({ access_token: "first", expires_in: 100 });
  await Promise.all([tokens.fetch(client), tokens.fetch(client)]);
  const peekAt = async (seconds: number) => {
    state.now = seconds * 1000;
    const token = tokens.peek(client);
    await new Promise(setImmediate);
    return [token?.value, post.mock.calls.length];
  };
  expect(await peekAt(74)).toEqual(["first", 1]);
  state.statusCode = 503;
  for (const [seconds, calls] of [
    [75, 2],
    [75.9, 2],
    [76, 3],
    [77.9, 3],
  ])
    expect(await peekAt(seconds)).toEqual(["first", calls]);
  Object.assign(state, { statusCode: 200, body: { access_token: "second", expires_in: 100 } });
  expect(await peekAt(78)).toEqual(["first", 4]);
  expect(await peekAt(79)).toEqual(["second", 4]);
  expect(await peekAt(168)).toEqual([undefined, 4]);
});

test.each([
  [false, 1],
  [true, 5],
])("401s renew a token (accepted before: %s) %i times a minute", async (wasAccepted, count) => {
  const { tokens, state } = setUp({ access_token: "t" });
  const drop = async () =>
    tokens.drop(client, Object.assign((await tokens.fetch(client)) as AccessToken, { wasAccepted }));
  for (let turn = 0; turn < count; turn++) expect(await drop()).toBe(true);
  expect(await drop()).toBe(false);
  state.now = 60_000;
  expect(await drop()).toBe(true);
});
