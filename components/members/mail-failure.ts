import type { Invitation } from "./use-members";

export function describeMailFailure({ willRetry, reason }: NonNullable<Invitation["mailFailure"]>): string {
  if (reason === null) {
    const state = willRetry ? "hasn't gone out yet, and will be tried again" : "couldn't be sent";
    return `The e-mail ${state}. The operator can see why.`;
  }
  return `The mail server refused this address${willRetry ? " for now" : ""}: ${reason}`;
}
