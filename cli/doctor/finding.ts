export interface Finding {
  status: "ok" | "warning" | "failure";
  /** What was found and, unless all is well, what to do. */
  text: string;
}

export const ok = (text: string): Finding => ({ status: "ok", text });
export const warning = (text: string): Finding => ({ status: "warning", text });
export const failure = (text: string): Finding => ({ status: "failure", text });

/** Thrown by a check that needs what another has found wanting. */
export class NotChecked extends Error {
  constructor(needed: string) {
    super(`Not checked. Mend the ${needed} first.`);
  }
}
