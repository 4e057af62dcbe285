/** From this age a secret shows as due for rotation. Age never disables anything. */
export const ROTATION_DAYS = 90;

const ROTATION_MS = ROTATION_DAYS * 86_400_000;

export function rotationDueAt(setAt: Date): Date {
  return new Date(setAt.getTime() + ROTATION_MS);
}

/** A value that was set at or before this time is due. */
export function dueIfSetBy(): Date {
  return new Date(Date.now() - ROTATION_MS);
}
