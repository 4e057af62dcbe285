export const INBOX_PATH = "/api/v1/inboxes";

export function inboxUrl(origin: string, token: string): string {
  return `${origin}${INBOX_PATH}/${token}`;
}
