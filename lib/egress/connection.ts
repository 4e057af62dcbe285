import { validateHeaderName, validateHeaderValue } from "node:http";
import type { OnReadOpts, Socket } from "node:net";
import type { Origin } from "./destination-url";
import { isReset } from "./transport-failure";

// What is read is used before the next read, so all sockets share it.
const READ_BUFFER = Buffer.allocUnsafeSlow(64 * 1024);

export interface ConnectionUser {
  /** As Latin-1. */
  onText(text: string): void;
  /** With an error's code. */
  onBroken(code: string): void;
}

export function originText({ secure, host }: Origin): string {
  return `${secure ? "https" : "http"}://${host}`;
}

/** An HTTP/1.1 POST. Throws for a header that could be read as more than that. */
export function encodeRequest(host: string, path: string, headers: Record<string, string>, body: Buffer): Buffer {
  let head = `POST ${path} HTTP/1.1\r\nhost: ${host}\r\nconnection: keep-alive\r\n`;
  for (const name in headers) {
    const value = headers[name] as string;
    validateHeaderName(name);
    validateHeaderValue(name, value);
    head += `${name}: ${value}\r\n`;
  }
  head += `content-length: ${body.length}\r\n\r\n`;
  const request = Buffer.allocUnsafe(head.length + body.length);
  request.set(body, request.write(head, "latin1"));
  return request;
}

/** One socket, which tells whoever is using it what it reads. Bytes that come while nobody is answer nothing, and end it. */
export class Connection {
  readonly socket: Socket;
  user: ConnectionUser | undefined;
  /** By `performance.now()`. */
  idleSince = 0;
  idleUntil = 0;

  constructor(
    /** As `poolKey` gives it. */
    readonly key: string,
    dial: (onread: OnReadOpts) => Socket,
    isTunnelled: boolean,
  ) {
    const callback = (length: number, bytes: Uint8Array): boolean => {
      if (this.user) this.user.onText((bytes as Buffer).toString("latin1", 0, length));
      else socket.destroy();
      return true;
    };
    const socket = (this.socket = dial({ buffer: READ_BUFFER, callback }));
    // Node ignores `onread` for TLS over another socket.
    if (isTunnelled) socket.on("data", (bytes: Buffer) => callback(bytes.length, bytes));
    const broken = (code: string): void => {
      socket.destroy();
      this.user?.onBroken(code);
    };
    socket.on("error", ({ code = "UNKNOWN" }: NodeJS.ErrnoException) => broken(code));
    for (const event of ["end", "close"]) socket.on(event, () => broken("ECONNRESET"));

    // A receiver may answer early and close. Told of the failed write, Node would close the socket with that answer
    // unread. So the write stays unfinished, and reading meets the answer and then the connection's end.
    const write = socket._write.bind(socket);
    socket._write = (chunk, encoding, done) =>
      write(chunk, encoding, (error?: NodeJS.ErrnoException | null) => isReset(error?.code) || done(error));
  }
}
