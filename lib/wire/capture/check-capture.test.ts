import { createHmac, generateKeyPairSync, sign } from "node:crypto";
import { expect, test } from "vitest";
import { PROFILES } from "../profiles/built-in";
import { compileProfile } from "../profiles/profile";
import { checkCapture } from "./check-capture";
import { readCapture } from "./read-capture";

const SECRET = "0a1b2c3d4e5f";
const BODY = '{"event":"a.b","payload":{"n":1.50,"é":"a b"}}';
const TIME = "1500000000";
const SIGNATURE = { algorithm: "hmac-sha1", content: "{timestamp}.{body}", encoding: "hex", key: "text" };

const mac = (text, algorithm = "sha1", key: string | Buffer = SECRET, encoding = "hex") =>
  createHmac(algorithm, key).update(text).digest(encoding);
const header = (body = BODY) => `t=${TIME},v1=${mac(`${TIME}.${body}`)}`;
const SIG = header();

function check(text, { signature = {}, secret = SECRET, ...fields } = {}) {
  const profile = compileProfile({
    name: "legacy",
    body: { event: "{eventType}", payload: "{data}" },
    headers: { "X-Sig": "t={timestamp},{signatures}" },
    signature: { ...SIGNATURE, format: "v1={signature}", separator: ",", ...signature },
    ...fields,
  });
  return checkCapture(profile, readCapture(text), secret);
}

const QUOTING = String.raw`{"event":"a.b","payload":"O'Brien!\n"}`;
const INDENTED = '{\r\n  "event": "a.b",\r\n  "payload": 1\r\n}';

test.each(
  Object.entries({
    "raw HTTP": `POST /hook HTTP/1.1\r\nHost: a.example\r\nAccept:\r\nX-Sig: ${SIG}\r\n\r\n${BODY}`,
    "LF, a mark and a final line break": `\uFEFF\n x-sig:${SIG} \n\n${BODY}\n`,
    "CR alone": `Accept: */*\rX-Sig: ${SIG}\r\r${BODY}\r`,
    "no empty line": `X-SIG: ${SIG}\n${BODY}\r\n\r\n`,
    "a final line break that was lost": `X-Sig: ${header(`${BODY}\n`)}\n\n${BODY}`,
    "a body whose CRLF became LF": `X-Sig: ${header(INDENTED)}\n\n${INDENTED.replaceAll("\r", "")}`,
    "a body that a viewer indented": `X-Sig: ${SIG}\n\n{\n  "event": "a.b",\n  "payload": {"n": 1.50, "é": "a b"}\n}`,
    chunks: `Transfer-Encoding: chunked\r\nX-Sig: ${SIG}\r\n\r\n9\r\n${BODY.slice(0, 9)}\r\n26\r\n${BODY.slice(9)}\r\n0\r\n\r\n`,
    "a browser's list": `Request Headers\n:method:\nPOST\nx-sig:\n${SIG}\n\nPayload\n${BODY}`,
    "names and values in turn": `Headers\nhost\na.example\nx-sig\n${SIG}\n${BODY}`,
    "a table": `x-sig\t${SIG}\n\n${BODY}`,
    "curl -v": `> POST / HTTP/2\n> x-sig: ${SIG}\n>\n${BODY}`,
    "a curl command": `curl -X POST 'https://a.example' \\\n  -H 'x-sig: ${SIG}' \\\n  --data-raw '${BODY}'`,
    "a curl command after a prompt": `$ curl -H 'x-sig: ${header(QUOTING)}' -d '${QUOTING.replace("'", "'\\''")}'`,
    "a browser's curl command": `curl -H 'x-sig: ${header(QUOTING)}' -d $'${QUOTING.replace(/['\\]/g, "\\$&").replace("!", "\\u0021")}'`,
    "CGI's variables": `HTTP_X_SIG=${SIG}\n\n${BODY}`,
    "a logged object": `{\n  host: 'a.example',\n  'x-sig': '${SIG}'\n}\n${BODY}`,
    "a record with text": JSON.stringify({ headers: { "X-Sig": [SIG] }, body: BODY }),
    "a record with JSON": `{"headers": {"x-sig": "${SIG}"}, "body": ${BODY}}`,
  }),
)("a capture matches as %s", (_, text) => {
  expect(check(text)).toEqual({ matches: true, problems: [], notes: [], signedText: null, suggestion: null });
});

test("a mismatch says what is most likely wrong", () => {
  const plain = { headers: { "X-Sig": "{signatures}", "X-Time": "{timestamp}" }, signature: { format: undefined } };
  const cases = [
    [`X-Other: ${SIG}`, {}, /no X-Sig header.* itself is right.*"x-other: t=1500000000,v1=<signature>"/],
    [`X-Sig: ${SIG.replace("v1", "s")}`, {}, /doesn't fit "t=\{timestamp\},v1=<hmac-sha1 in hex>"/],
    [`X-Sig: ${SIG}`, { secret: "another secret" }, /Check the secret/],
    [`X-Sig: ${SIG}`, { signature: { content: "{url}{body}" } }, /signs the URL/],
    [`X-Sig: ${SIG}`, { signature: { content: "{nonce}{body}" } }, /signs \{nonce\}, but no header/],
    [`X-Time: ${TIME}\nX-Sig: ${mac(`${TIME}.${BODY}`).toUpperCase()}`, plain, /capital letters/],
    [`X-Time: ${TIME}123\nX-Sig: ${mac(`${TIME}123.${BODY}`)}`, plain, /Use \{timestampMs\}/],
  ];
  for (const [head, fields, problem] of cases) {
    const { matches, problems } = check(`${head}\n\n${BODY}`, fields);
    expect([matches, problems.join(" ")]).toEqual([false, expect.stringMatching(problem)]);
  }

  const other = `X-Sig: t=${TIME},v1=${mac(`${TIME}:${BODY}`, "sha512", Buffer.from(SECRET, "hex"), "base64")}\n\n${BODY}`;
  const signature = { algorithm: "hmac-sha512", content: "{timestamp}:{body}", encoding: "base64", key: "hex" };
  expect(check(other)).toMatchObject({ signedText: `${TIME}.${BODY}`, suggestion: { index: 0, ...signature } });
  expect(check(other, { signature }).matches).toBe(true);
});

test("it reads the URL and the brand from the capture, and notes how else that differs", () => {
  const body = '{"payload":1,"at":5,"v":2,"extra":null}';
  const text = `POST /in?a=1 HTTP/1.1\nHost: a.example\nX-Acme-Sig: v1=${mac(`https://a.example/in?a=1${body}`)}
    User-Agent: Old/1\nX-Shop: 7\n\n${body}`;
  const { matches, notes } = check(text, {
    body: { v: 1, event: "{eventType}", at: "{timestamp}", payload: "{data}" },
    headers: { "X-{brand}-Sig": "{signatures}", "X-Id": "{eventId}" },
    signature: { content: "{url}{body}" },
  });
  expect(matches).toBe(true);
  expect(notes).toEqual(
    ["brand acme", "send x-shop", "have X-Id", '"Old/1"', "envelope's event", "has extra", "order: payload, at, v"]
      .concat("v is 2", "at is 5")
      .map((part) => expect.stringContaining(part)),
  );
});

test("a key pair is checked with either half", () => {
  const { privateKey } = generateKeyPairSync("ed25519");
  const { d, x } = privateKey.export({ format: "jwk" });
  const signature = sign(null, Buffer.from(`msg_1.${TIME}.${BODY}`), privateKey).toString("base64");
  const capture = readCapture(
    `webhook-id: msg_1\nwebhook-timestamp: ${TIME}\nwebhook-signature: v1a,${signature}\n\n${BODY}`,
  );
  const base64 = (half) => Buffer.from(half, "base64url").toString("base64");
  const secrets = [`whpk_${base64(x)}`, `whsk_${base64(d)}`, base64(d), "whpk_short", "whsk_"];
  const results = secrets.map((secret) => checkCapture(PROFILES.v1a, capture, secret).matches);
  expect(results).toEqual([true, true, true, false, false]);
});
