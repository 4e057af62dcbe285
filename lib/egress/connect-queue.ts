const MAX_WAIT_MS = 500;

interface Waiting {
  since: number;
  go: () => void;
}

/**
 * A TLS handshake holds the event loop for a millisecond or two, and receivers that time out together need their new
 * connections together. So each tenant dials once a turn of the loop, and the others' sockets are read in between.
 */
export class ConnectQueue {
  /** Has a tenant from when it dials until a turn passes in which it doesn't. */
  private readonly lines = new Map<string, Waiting[]>();

  /** Calls `go` at once if the tenant hasn't dialled in this turn. */
  take(tenantId: string, go: () => void): void {
    const line = this.lines.get(tenantId);
    if (line) return void line.push({ since: performance.now(), go });
    this.serveNextTurn(tenantId, []);
    go();
  }

  private serveNextTurn(tenantId: string, line: Waiting[]): void {
    this.lines.set(tenantId, line);
    setImmediate(() => {
      if (line.length === 0) return void this.lines.delete(tenantId);
      this.serveNextTurn(tenantId, line);
      const overdue = line.findLastIndex(({ since }) => performance.now() - since > MAX_WAIT_MS) + 1;
      for (const { go } of line.splice(0, Math.max(1, overdue))) go();
    });
  }
}
