export const SESSION_SECONDS = 14 * 24 * 3600;

export interface SessionCookie {
  name: string;
  secure: boolean;
}

/** Decided by the public URL alone: behind a proxy, the request's own scheme is the wrong one. */
export function sessionCookie(publicUrl: string): SessionCookie {
  const secure = publicUrl.startsWith("https:");
  return { name: `${secure ? "__Host-" : ""}hookwright.session-token`, secure };
}
