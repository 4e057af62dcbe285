import type { Socket } from "node:net";
import { Client, type buildConnector, type Dispatcher } from "undici";
import type { Origin } from "./destination-url";
import { MAX_RESPONSE_BYTES, ResponseHead } from "./response-head";
import { codeOf, isReset } from "./transport-failure";

// Not one of undici's own socket errors: for those it keeps the request and asks again, without end.
const CLOSED = Object.assign(new Error("The socket has closed."), { code: "ECONNRESET" });

export function originText({ secure, host }: Origin): string {
  return `${secure ? "https" : "http"}://${host}`;
}

/** HTTP/1.1 over one socket that has been vetted and connected. undici speaks it, and can never open another. */
export class Connection {
  readonly head = new ResponseHead();
  idleSince = 0;
  private readonly client: Client;

  constructor(
    readonly origin: string,
    readonly socket: Socket,
    idleTimeoutMs: number,
  ) {
    let isHandedOver = false;
    const handOver: buildConnector.connector = (_options, done) => {
      if (isHandedOver || socket.destroyed) done(CLOSED, null);
      else done(null, socket);
      isHandedOver = true;
    };
    this.client = new Client(origin, {
      // undici misses an answer that comes before its call has returned.
      connect: (options, done) => queueMicrotask(() => handOver(options, done)),
      allowH2: false,
      // The exchange has one deadline over everything.
      headersTimeout: 0,
      bodyTimeout: 0,
      keepAliveTimeout: idleTimeoutMs,
      keepAliveMaxTimeout: idleTimeoutMs,
      maxHeaderSize: MAX_RESPONSE_BYTES,
    });

    const read = socket.read.bind(socket);
    socket.read = (size) => {
      const chunk = read(size) as Buffer | null;
      return chunk && this.head.pass(chunk);
    };

    // A receiver may answer early and close. Told of the failed write, Node would close the socket with that answer
    // unread. So the write stays unfinished, and reading meets the answer and then the connection's end.
    const writev = socket._writev?.bind(socket);
    socket._writev = (chunks, done) => writev?.(chunks, (error) => (error && isReset(codeOf(error))) || done(error));
  }

  post(path: string, headers: Record<string, string>, body: Buffer, handler: Dispatcher.DispatchHandler): void {
    this.client.dispatch({ method: "POST", path, headers, body }, handler);
  }
}
