import { fromUlid, toUlid } from "./ulid";

export const ID_PREFIXES = {
  tenant: "ten_",
  webhook: "wh_",
  authConfig: "auth_",
  event: "evt_",
  delivery: "dlv_",
  execution: "exe_",
  source: "src_",
  apiKey: "key_",
  user: "usr_",
  member: "mem_",
  invitation: "inv_",
  secret: "sec_",
  rotation: "rot_",
  eventType: "typ_",
  replay: "rpl_",
  notification: "ntf_",
  auditEntry: "aud_",
  request: "req_",
} as const;

export type IdKind = keyof typeof ID_PREFIXES;

export function publicId(kind: IdKind, id: string): string {
  return ID_PREFIXES[kind] + toUlid(id);
}

/** The stored id behind a public one, in any letter case and with space around it; null if it isn't one of this kind. */
export function parsePublicId(kind: IdKind, text: string): string | null {
  const prefix = ID_PREFIXES[kind];
  const trimmed = text.trim();
  return trimmed.slice(0, prefix.length).toLowerCase() === prefix ? fromUlid(trimmed.slice(prefix.length)) : null;
}
