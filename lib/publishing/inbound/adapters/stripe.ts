import { createHmac } from "node:crypto";
import type { CredentialsOf } from "@/lib/publishing/sources/source-kinds";
import { isSame, Refusal, requireFresh, requireSignature, type Adapter } from "../adapter";
import { contentKey, otherEvent } from "../inbound-events";
import { JsonPart } from "../json-part";

export const stripe: Adapter<CredentialsOf<"stripe">> = {
  methods: ["POST"],
  receive({ header, body }, { credentials }) {
    const entries = requireSignature(header("stripe-signature")).split(",");
    const valuesOf = (prefix: string): string[] =>
      entries.flatMap((entry) => (entry.startsWith(prefix) ? [entry.slice(prefix.length)] : []));
    const timestamp = valuesOf("t=").at(-1) ?? "";
    const expected = createHmac("sha256", credentials.signingSecret).update(`${timestamp}.`).update(body).digest("hex");
    if (!valuesOf("v1=").some((offered) => isSame(offered, expected))) throw new Refusal("bad_signature");
    requireFresh(timestamp);

    const raw = JsonPart.parse(body);
    const [id, type] = [raw.at("id").text, raw.at("type").text];
    const duplicateKey = id && type ? [id] : contentKey(body);
    return { events: raw.exists ? [otherEvent({ provider: "stripe", raw, duplicateKey }, type)] : [] };
  },
};
