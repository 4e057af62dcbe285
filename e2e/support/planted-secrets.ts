import { randomBytes } from "node:crypto";
import type { TestApi } from "./api";

/** The secrets of one test, by what they are. */
export class PlantedSecrets {
  readonly values = new Map<string, string>();

  keep(name: string, value: string | null | undefined) {
    if (!value) throw new Error(`No value came for the ${name}.`);
    this.values.set(name, value);
    return value;
  }

  /** A new value, with characters that a query or JSON has to escape. */
  mark(name: string) {
    return this.keep(name, `${randomBytes(12).toString("hex")}+/"${randomBytes(4).toString("hex")}`);
  }

  /** The names of those that the text holds, in any spelling. */
  foundIn(text: string) {
    return [...this.values]
      .filter(([, value]) => spellings(value).some((one) => text.includes(one)))
      .map(([name]) => name);
  }
}

function spellings(value: string) {
  const bare = value.replace(/^(whsec_|hw_sk_)/, "");
  // Escaping can't hide the start of a marked value, and the start is longer than any hint.
  const start = bare.slice(0, 21);
  const forms = [Buffer.from(start)];
  if (value.startsWith("whsec_")) forms.push(Buffer.from(bare, "base64").subarray(0, 21));
  return forms.flatMap((bytes) => [
    bytes.toString("latin1"),
    encodeURIComponent(bytes.toString("latin1")),
    bytes.toString("hex"),
    // Inside a longer text, base64 may begin at any of three offsets.
    ...[0, 1, 2].flatMap((offset) => {
      const groups = bytes.subarray(offset, offset + 12);
      return [groups.toString("base64"), groups.toString("base64url")];
    }),
  ]);
}

/** A webhook of every profile, each with every kind of auth config and a fixed header, and none of them retried. */
export async function plantWebhooks(api: TestApi, planted: PlantedSecrets, url: string, description: string) {
  const configs = [];
  for (const body of [
    { type: "API_KEY", name: "Header", value: planted.mark("header key"), location: { in: "HEADER", name: "X-Key" } },
    { type: "API_KEY", name: "Query", value: planted.mark("query key"), location: { in: "QUERY", name: "key" } },
    { type: "BASIC", name: "Basic", username: "erp", password: planted.mark("basic password") },
    { type: "HMAC", name: "Brought", value: planted.mark("HMAC key"), location: { in: "HEADER", name: "X-Mac" } },
    { type: "HMAC", name: "Generated", location: { in: "QUERY", name: "mac" } },
  ] as const) {
    configs.push((await api.POST("/auth-configs", { body })).data!);
  }
  planted.keep("generated HMAC key", configs.at(-1)!.value);
  const authConfigIds = configs.map(({ id }) => id);

  const webhooks = [];
  for (const [profile, secret] of [
    ["standard"],
    ["standard", `whsec_${randomBytes(32).toString("base64")}`],
    ["plugin"],
    ["plugin", planted.mark("brought plugin secret")],
    ["callback"],
    ["callback", planted.mark("brought callback secret")],
    ["automation"],
    ["partner"],
  ] as const) {
    const code = secret ? `${profile}-brought` : profile;
    const headers = { "X-Fixed": planted.mark(`fixed header of ${code}`) };
    const once = { retryPolicy: "CUSTOM" as const, retryDelays: [] };
    const webhook = await api.addWebhook({
      url,
      code,
      description,
      profile,
      secret,
      headers,
      authConfigIds,
      storeResponse: true,
      ...once,
    });
    const signs = profile !== "automation" && profile !== "partner";
    if (signs) planted.keep(`first secret of ${code}`, secret ?? webhook.secret);
    webhooks.push({ id: webhook.id, code, signs });
  }
  return { webhooks, authConfigIds };
}
