const READING_POST = /\/(preview|reveal|reveal-secret|original|open|profiles\/check)$/;

/** Whether a call to the API only looks. Some are POSTs, for the sake of their body or of an audit entry. */
export function isReadOnly(method: string, path: string): boolean {
  return method === "GET" || (method === "POST" && READING_POST.test(path));
}
