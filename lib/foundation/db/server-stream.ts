import { once } from "node:events";
import net, { type Socket } from "node:net";
import { Duplex } from "node:stream";
import tls, { type PeerCertificate, type TLSSocket } from "node:tls";
import type { DatabaseHost, DatabaseTarget } from "@/lib/foundation/settings/database-url";
import { databaseTimeout, fault, withOwnCode } from "./unavailable";

const SSL_REQUEST = Buffer.from("0000000804d2162f", "hex");
const SASL_STEPS = [10, 11, 12];
const MAX_HANDSHAKE_MESSAGE_BYTES = 30_000;

/** Whether to ask for TLS, at the first try and at the one that follows a refusal. */
const TLS_TRIES: Partial<Record<DatabaseTarget["sslMode"], boolean[]>> = {
  disable: [false],
  allow: [false, true],
  prefer: [true, false],
};

type Done = (error?: Error | null) => void;

export interface ServerStreamOptions {
  target: DatabaseTarget;
  /** How long each answer may take, until `setTimeout` changes it. */
  timeoutMs: number;
  /** Rejects for a host that is to be passed over. */
  checkHost?: (host: DatabaseHost) => Promise<void>;
}

/**
 * Stands in for node-postgres's socket, which knows one host and either always or never has TLS. The driver's first
 * write is its start-up message. That is offered to each host, with and without TLS in libpq's order, until one takes it.
 *
 * Like a socket, it emits "timeout" after a silence. If nobody listens for that, it fails when an answer is outstanding.
 */
export class ServerStream extends Duplex {
  private socket: Socket | undefined;
  private isOpen = false;
  private awaitsAnswer = false;

  constructor(private readonly options: ServerStreamOptions) {
    super({ allowHalfOpen: false });
    // The driver would report this with no code.
    this.once("end", () => this.writableEnded || this.destroy(closedByServer()));
  }

  get bytesRead(): number {
    return this.socket?.bytesRead ?? 0;
  }

  setTimeout(ms: number): void {
    this.socket?.setTimeout(ms);
  }

  connect(): void {
    process.nextTick(() => this.emit("connect"));
  }

  // The driver calls these two, and `dial` sees to them.
  setNoDelay(): void {}

  setKeepAlive(): void {}

  ref(): void {
    this.socket?.ref();
  }

  unref(): void {
    this.socket?.unref();
  }

  /** For channel binding. */
  getPeerCertificate(): PeerCertificate {
    return (this.socket as TLSSocket).getPeerCertificate();
  }

  override _read(): void {}

  override _writev(writes: { chunk: Buffer }[], done: Done): void {
    const bytes = writes.length === 1 && writes[0] ? writes[0].chunk : Buffer.concat(writes.map(({ chunk }) => chunk));
    if (!this.isOpen)
      return void this.open(bytes)
        .then(() => done(), done)
        .then(() => this.relay());
    this.awaitsAnswer = true;
    this.socket?.write(bytes);
    done();
  }

  override _final(done: Done): void {
    if (this.socket) this.socket.end();
    else this.push(null);
    done();
  }

  override _destroy(error: Error | null, done: Done): void {
    this.socket?.destroy();
    done(error);
  }

  private async open(startup: Buffer): Promise<void> {
    const { target, checkHost } = this.options;
    let failure: unknown;
    for (const host of target.hosts) {
      try {
        await checkHost?.(host);
        const first = await this.startUp(host, startup);
        this.socket?.unshift(first);
        this.isOpen = true;
        return;
      } catch (error) {
        failure = error;
      }
    }
    throw failure;
  }

  /** Answers with the server's first message. */
  private async startUp(host: DatabaseHost, startup: Buffer): Promise<Buffer> {
    const tries = "path" in host.address ? [false] : (TLS_TRIES[this.options.target.sslMode] ?? [true]);
    let refusal: unknown;
    for (const asksForTls of tries) {
      try {
        const socket = await this.dial(host, asksForTls);
        socket.write(startup);
        return await readMessage(socket);
      } catch (error) {
        this.socket?.destroy();
        // A server that is down or starting is no reason to do without TLS.
        if (!/^28|CERT|TLS|SSL|SIGNATURE|EPROTO/.test(String((error as NodeJS.ErrnoException).code))) throw error;
        refusal ??= error;
      }
    }
    throw refusal;
  }

  private async dial({ host, address }: DatabaseHost, asksForTls: boolean): Promise<Socket> {
    const { target } = this.options;
    if (this.destroyed) throw fault("ECONNABORTED", "Connection terminated");
    const { keepAliveIdleMs } = target;
    const keepAlive = { keepAlive: keepAliveIdleMs !== null, keepAliveInitialDelay: keepAliveIdleMs ?? 0 };
    const socket = this.hold(net.connect({ ...address, ...keepAlive, noDelay: true }));
    if (!asksForTls) return socket;

    if (!target.startsWithTls) {
      socket.write(SSL_REQUEST);
      const answer = (await readBytes(socket, 1)).toString();
      // Anything that follows the answer came in clear, and must not pass for part of the session.
      if (!"SN".includes(answer) || socket.readableLength > 0) throw notPostgres();
      if (answer === "N" && target.sslMode === "prefer") return socket;
      if (answer === "N")
        throw fault("ERR_NO_TLS", `the server doesn't offer TLS, which sslmode=${target.sslMode} needs`);
    }
    const secure = tls.connect({
      ...target.tls(),
      socket,
      servername: target.sendsServerName && !net.isIP(host) ? host : "",
      ALPNProtocols: ["postgresql"],
      checkServerIdentity: (_name, certificate) =>
        target.sslMode === "verify-full" ? checkName(host, certificate) : undefined,
    });
    await once(this.hold(secure), "secureConnect");
    return secure;
  }

  private hold(socket: Socket): Socket {
    this.socket?.setTimeout(0);
    this.socket = socket.setTimeout(this.options.timeoutMs).on("timeout", () => this.onTimeout());
    // Until it is open, whoever waits for the socket gets its errors.
    return socket.on(
      "error",
      (error) => this.isOpen && this.socket === socket && this.destroy(this.writableEnded ? undefined : error),
    );
  }

  private onTimeout(): void {
    // A dead connection never acknowledges its end.
    if (this.writableEnded) this.destroy();
    else if (!this.isOpen || (!this.emit("timeout") && this.awaitsAnswer)) this.socket?.destroy(databaseTimeout());
  }

  private receive(chunk: Buffer): void {
    this.awaitsAnswer = false;
    // pg-boss stops listening for errors as it closes a client, so a dying server's last message would end the process.
    if (!this.writableEnded) this.push(chunk);
  }

  private async relay(): Promise<void> {
    const { socket } = this;
    if (!this.isOpen || !socket) return;
    try {
      // The driver would bind where it can, but also let a server sign it in that doesn't.
      for (const step of this.options.target.channelBinding === "require" ? SASL_STEPS : []) {
        const message = await readMessage(socket);
        const binds =
          socket instanceof tls.TLSSocket && (step !== SASL_STEPS[0] || message.includes("SCRAM-SHA-256-PLUS\0"));
        if (!binds || message.length < 9 || message.readInt32BE(5) !== step) {
          throw fault(
            "ERR_NO_TLS_BINDING",
            "the server doesn't offer what channel_binding=require needs: TLS and SCRAM",
          );
        }
        this.push(message);
      }
      socket.on("data", (chunk: Buffer) => this.receive(chunk)).on("end", () => this.push(null));
    } catch (error) {
      this.destroy(error as Error);
    }
  }
}

/** As libpq, and unlike Node, it takes an address in the common name of a certificate that lists none. */
function checkName(host: string, certificate: PeerCertificate): Error | undefined {
  const isNamed =
    net.isIP(host) && certificate.subject?.CN === host && !certificate.subjectaltname?.includes("IP Address:");
  return isNamed ? undefined : tls.checkServerIdentity(host, certificate);
}

/** Throws the server's error, if that is what comes. */
async function readMessage(socket: Socket): Promise<Buffer> {
  const head = await readBytes(socket, 5);
  const [type, length] = [head.toString("latin1", 0, 1), head.readUInt32BE(1) - 4];
  if (!"RE".includes(type) || length < 1 || length > MAX_HANDSHAKE_MESSAGE_BYTES) throw notPostgres();
  const body = await readBytes(socket, length);
  if (type === "R") return Buffer.concat([head, body]);
  const fields = body.toString().split("\0");
  const field = (tag: string): string => fields.find((text) => text.startsWith(tag))?.slice(1) ?? "";
  throw withOwnCode(Object.assign(fault(field("C"), field("M")), { severity: "FATAL" }));
}

function readBytes(socket: Socket, count: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    function tryReading(): void {
      const bytes = socket.read(count) as Buffer | null;
      if (!bytes && !socket.destroyed) return;
      socket.off("readable", tryReading).off("close", tryReading);
      if (bytes?.length === count) resolve(bytes);
      else reject(socket.errored ?? closedByServer());
    }
    socket.on("readable", tryReading).on("close", tryReading);
    tryReading();
  });
}

function notPostgres(): Error {
  return fault("08P01", "the answer isn't PostgreSQL's");
}

function closedByServer(): Error {
  return fault("ECONNRESET", "the server closed the connection");
}
