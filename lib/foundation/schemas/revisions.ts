// How an edit is kept from overwriting one that its author never saw. A revision is a digest of each editable field, so
// two people who change different fields don't get in each other's way, and nothing has to be stored.
import { hash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { conflict } from "@/lib/foundation/errors";

/** By the names that the API gives them. For a secret, give something that changes with it, never the secret itself. */
export type EditableFields = Record<string, unknown>;

const DIGEST_LENGTH = 6;

function digest(name: string, value: unknown): string {
  return hash("sha256", JSON.stringify([name, value]), "base64url").slice(0, DIGEST_LENGTH);
}

export function revisionOf(fields: EditableFields): string {
  return Object.entries(fields)
    .map(([name, value]) => digest(name, value))
    .join("");
}

/** The fields that `after` gives another value. */
export function changedFields<After extends object>(before: object, after: After): (keyof After & string)[] {
  return (Object.keys(after) as (keyof After & string)[]).filter(
    (name) => after[name] !== undefined && !isDeepStrictEqual(after[name], (before as After)[name]),
  );
}

/** Call it while holding the lock that edits of this thing take. An edit that names no revision is never refused. */
export function refuseUnseenChanges(revision: string | undefined, current: EditableFields, changed: string[]): void {
  if (revision === undefined) return;
  const unseen = changed.filter((name) => name in current && !revision.includes(digest(name, current[name])));
  if (unseen.length === 0) return;
  throw conflict(
    "edit_conflict",
    `Somebody else has changed ${unseen.join(", ")} since you read it. Nothing was saved.`,
    Object.fromEntries(unseen.map((name) => [name, "Somebody else has changed this since you read it."])),
  );
}
