import { useEffect, useRef } from "react";
import { get, type FieldValues, type Path, type UseFormReturn } from "react-hook-form";
import { useRefreshMe } from "@/components/shell/use-me";
import { ApiError } from "./api-error";
import { isRecord, isSame, merge } from "./merge-values";
import { useApiForm, type ApiForm } from "./use-api-form";
import { useRefresh } from "./use-tenant-query";

interface EditOptions<Stored, Values, Body> {
  valuesOf: (stored: Stored) => Values;
  /** The whole request for these values. It must also accept those that `valuesOf` gives. */
  bodyOf: (values: Values) => Body;
  /** Sends the PATCH and refreshes the screen. A form that stays open returns what was saved. */
  save: (changes: Partial<Body> & { revision: string }) => Promise<Stored | void>;
  /** Words for a field's stored value, where the form holds an id or a constant. */
  describe?: (field: string, stored: Stored) => string | undefined;
}

interface Snapshot<Values> {
  values: Values;
  revision: string;
}

const MAX_QUOTED_LENGTH = 200;

/** The paths at or under `path` where `after` differs from `before`. */
function changedPaths(before: unknown, after: unknown, path: string): string[] {
  if (isRecord(before) && isRecord(after))
    return Object.keys(after).flatMap((name) => changedPaths(before[name], after[name], `${path}.${name}`));
  return isSame(before, after) ? [] : [path];
}

function conflictMessage(seen: unknown, theirs: unknown, words = theirs): string {
  const again = "Save again to replace it with yours.";
  // A secret reads the same whatever it is.
  if (isSame(seen, theirs)) return `Somebody else changed this while you were editing. ${again}`;
  if (Array.isArray(theirs))
    return "Somebody else changed this list too. It now has both changes, and yours win a clash. Check it and save again.";
  const text = String(words);
  if (text === "") return `Somebody else cleared this. ${again}`;
  const quoted = text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text;
  return `Somebody else changed this to “${quoted}”. ${again}`;
}

/** Moves the form from `base` to `theirs`, and keeps what was typed since. Only controls that change are touched. */
function rebase<Values extends FieldValues>(form: UseFormReturn<Values>, base: Values, theirs: Values): void {
  const mine = form.getValues();
  for (const [name, value] of Object.entries(merge(base, mine, theirs))) {
    if (!isSame(value, mine[name])) form.setValue(name as Path<Values>, value as never);
  }
  form.resetDefaultValues(theirs);
}

/**
 * A form that edits `stored`, which must come from a query. It sends only what was changed, and its other fields follow
 * the server. If somebody else changed the same field meanwhile, the first save says so and the second goes through.
 */
export function useEditForm<Stored extends { revision: string }, Values extends FieldValues, Body extends object>(
  stored: Stored,
  { valuesOf, bodyOf, save, describe }: EditOptions<Stored, Values, Body>,
): ApiForm<Values> {
  const refresh = useRefresh();
  const refreshMe = useRefreshMe();
  const snapshotOf = (thing: Stored): Snapshot<Values> => ({ values: valuesOf(thing), revision: thing.revision });
  const current = snapshotOf(stored);
  const latest = useRef(stored);
  /** The last reading of `stored` that the form took in. */
  const followed = useRef(current);
  /** What the changes are changes to. */
  const base = useRef(current.values);
  /** What was on screen when the editing began, or when a conflict was last shown. */
  const seen = useRef(current);
  /** The fields that were changed by the last save, if it got no answer. */
  const unanswered = useRef(new Map<string, unknown>());

  function follow(form: UseFormReturn<Values>, next: Snapshot<Values>): void {
    rebase(form, base.current, next.values);
    base.current = next.values;
    followed.current = next;
    if (isSame(form.getValues(), next.values)) seen.current = next;
  }

  async function explain(conflict: ApiError, form: UseFormReturn<Values>): Promise<ApiError> {
    await Promise.all([refresh(), refreshMe()]);
    // Queries tell their components in the next task.
    await new Promise((resolve) => setTimeout(resolve));
    const [before, now] = [seen.current, snapshotOf(latest.current)];
    if (now.revision === before.revision) return conflict;
    follow(form, now);
    seen.current = now;
    const paths = Object.keys(conflict.fields).flatMap((name) =>
      changedPaths(get(now.values, name), get(form.getValues(), name), name),
    );
    const fields = paths.map((path): [string, string] => [
      path,
      conflictMessage(get(before.values, path), get(now.values, path), describe?.(path, latest.current)),
    ]);
    const message =
      "Somebody else changed this while you were editing. The form now shows it: check it and save again.";
    return new ApiError(conflict.status, message, Object.fromEntries(fields));
  }

  async function submit(values: Values, form: UseFormReturn<Values>): Promise<void> {
    const before = bodyOf(base.current) as Record<string, unknown>;
    const changes = Object.entries(bodyOf(values)).filter(([name, value]) => !isSame(value, before[name]));
    try {
      const saved = await save({ ...(Object.fromEntries(changes) as Partial<Body>), revision: seen.current.revision });
      if (!saved) return;
      seen.current = snapshotOf(saved);
      base.current = seen.current.values;
      rebase(form, values, base.current);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const sentBefore = unanswered.current;
      unanswered.current = new Map(error.status === 0 ? changes.map(([name]) => [name, values[name]]) : []);
      if (error.code !== "edit_conflict") throw error;
      const refusal = await explain(error, form);
      const isOwn = (name: string): boolean =>
        sentBefore.get(name) !== undefined && isSame(seen.current.values[name], sentBefore.get(name));
      if (!Object.keys(error.fields).every(isOwn)) throw refusal;
      await submit(form.getValues(), form);
    }
  }

  const form = useApiForm(current.values, submit);

  useEffect(() => {
    latest.current = stored;
    if (form.busy) return;
    // Input that was taken back ends the editing, too.
    if (!isSame(current, followed.current)) follow(form, current);
    else if (!form.unsaved && isSame(current.values, base.current)) seen.current = current;
  });
  return form;
}
