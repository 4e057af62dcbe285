import { createHmac } from "node:crypto";
import { COMMON_HEADERS } from "@/lib/foundation/http/json-response";
import type { CredentialsOf } from "@/lib/publishing/sources/source-kinds";
import { isSame, Refusal, requireSignature, type Adapter, type Reception } from "../adapter";
import { JsonPart } from "../json-part";
import { whatsappEvents } from "./whatsapp-events";

function answerChallenge(query: URLSearchParams, verifyToken: string): Reception {
  if (query.get("hub.mode") !== "subscribe" || !isSame(query.get("hub.verify_token") ?? "", verifyToken)) {
    throw new Refusal("bad_verify_token");
  }
  const headers = { ...COMMON_HEADERS, "content-type": "text/plain; charset=utf-8" };
  return { outcome: "handshake", answer: { status: 200, headers, body: query.get("hub.challenge") ?? "" } };
}

export const whatsapp: Adapter<CredentialsOf<"whatsapp">> = {
  methods: ["GET", "POST"],
  receive({ method, query, header, body }, { credentials }) {
    if (method === "GET") return answerChallenge(query, credentials.verifyToken);
    const offered = requireSignature(header("x-hub-signature-256"));
    const expected = `sha256=${createHmac("sha256", credentials.appSecret).update(body).digest("hex")}`;
    if (!isSame(offered, expected)) throw new Refusal("bad_signature");
    return { events: whatsappEvents(JsonPart.parse(body)) };
  },
};
