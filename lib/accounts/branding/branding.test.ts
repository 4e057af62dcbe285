import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";

const app = useInstallation({ workers: 0 });
const change = (body: object) => app.platform.request("PATCH", "/platform/branding", body);
const file = (start: string, size = 100) => Buffer.from(start.padEnd(size, "\xfb"), "latin1");
const PNG = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR";

test("anybody can read the branding, which is empty until it is set, and keeps what an edit omits", async () => {
  await app.sql("delete from hookwright.branding");
  expect(await app.anonymous.get("/branding")).toEqual({ name: null, accentColor: null, logoUrl: null });
  await Promise.all([change({ name: "\uFEFF Kiln \n <Works> " }), change({ accentColor: "#0f766e" })]);
  expect(await app.anonymous.get("/branding")).toEqual({ name: "Kiln <Works>", accentColor: "#0f766e", logoUrl: null });
  expect((await change({ name: " " })).body).toMatchObject({ name: null, accentColor: "#0f766e" });
});

test("a colour is read as people paste it, and nothing else reaches a style sheet", async () => {
  for (const typed of ["#0AF", "0af", " #00AAFF\r\n", "# 00aaff", "#00aaff;", "#00AAFFFF", "\u00a000aaff"]) {
    await change({ accentColor: "" });
    expect((await change({ accentColor: typed })).body.accentColor, typed).toBe("#00aaff");
  }
  for (const typed of ["blue", "#0a", "#00aaff80", "#00aafg", "#0af;}body{color:red"]) {
    expect((await change({ accentColor: typed })).body.error.fields.accentColor, typed).toMatch(/hex colour/);
  }
});

test("a logo is served as what its bytes are, at an address of its own that is cached for good", async () => {
  const addresses = [];
  for (const [type, bytes] of [
    ["image/png", file(PNG, 256 * 1024)],
    ["image/jpeg", file("\xff\xd8\xff\xe0")],
    ["image/webp", file("RIFF\n\0\0\0WEBPVP8 ")],
  ] as const) {
    const { logoUrl } = (await change({ logo: `data:text/html;base64,${bytes.toString("base64")}` })).body;
    const wrapped = bytes.toString("base64").replace(/.{76}/g, "$&\r\n");
    for (const logo of [wrapped, bytes.toString("base64url")])
      expect((await change({ logo })).body.logoUrl).toBe(logoUrl);

    const response = await fetch(app.url + logoUrl);
    expect(bytes.equals(await response.bytes())).toBe(true);
    expect(Object.fromEntries(response.headers)).toMatchObject({
      "content-type": type,
      "cache-control": "public, max-age=31536000, immutable",
      "x-content-type-options": "nosniff",
      "content-security-policy": "default-src 'none'; sandbox",
    });
    addresses.push(logoUrl);
  }
  const replaced = await fetch(app.url + addresses[0]);
  expect([replaced.status, replaced.headers.get("cache-control")]).toEqual([404, "no-store"]);
  expect((await change({ logo: null })).body.logoUrl).toBeNull();
  expect((await fetch(app.url + addresses[2])).status).toBe(404);
});

test.for([
  ["an SVG that claims to be a PNG", `data:image/png;base64,${btoa("<svg onload='alert(1)'/>")}`, /PNG, JPEG or WebP/],
  ["a sound", file("RIFF\n\0\0\0WAVEfmt ").toString("base64"), /PNG, JPEG or WebP/],
  ["an empty file", "", /PNG, JPEG or WebP/],
  ["one byte too many", file(PNG, 256 * 1024 + 1).toString("base64"), /larger than 256 KiB/],
  ["an address", "https://example.com/logo.png", /base64/],
] as const)("%s is refused as a logo", async ([, logo, cause]) => {
  const { status, body } = await change({ logo });
  expect([status, body.error.fields.logo]).toEqual([422, expect.stringMatching(cause)]);
});

test("an edit overwrites nothing unseen, and only a real change is audited", async () => {
  const { revision } = (await change({ name: "Old", accentColor: "#111", logo: null })).body;
  await app.sql("delete from hookwright.audit_entry");
  await change({ name: "Theirs", logo: file(PNG).toString("base64") });
  const refused = await change({ name: "Mine", logo: null, accentColor: "#222", revision });
  expect([refused.status, Object.keys(refused.body.error.fields)]).toEqual([409, ["name", "logo"]]);
  await change({ name: "Theirs", accentColor: "#222", revision });
  await change({ accentColor: "222222" });

  const entry = { action: "branding.updated", tenant_id: null };
  expect(await app.sql("select action, tenant_id, details from hookwright.audit_entry order by id")).toEqual([
    { ...entry, details: { name: "Theirs", logo: expect.stringMatching(/^[\da-f]{32}$/) } },
    { ...entry, details: { accentColor: "#222222" } },
  ]);
});
