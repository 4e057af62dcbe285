import { createSocket } from "node:dgram";
import { once } from "node:events";
import { isIP } from "node:net";
import ipaddr from "ipaddr.js";

export interface NameServer {
  /** `127.0.0.1:PORT`, for `nameServers`. */
  address: string;
  /** Change it at any time. A name that is missing doesn't exist; a "silent" one is never answered. */
  records: Record<string, string[] | "silent">;
  /** Every name that was asked for, once per query. */
  queries: string[];
  close(): Promise<void>;
}

const HEADER_BYTES = 12;
const FAMILY_BY_TYPE: Record<number, number> = { 1: 4, 28: 6 };
const ANSWER_FLAGS = 0x8580;
const NO_SUCH_NAME = 3;

/** A DNS server on loopback that answers A and AAAA queries (RFC 1035), so that no test asks a real one. */
export async function startNameServer(records: NameServer["records"] = {}): Promise<NameServer> {
  const queries: string[] = [];
  const socket = createSocket("udp4", (query, peer) => {
    const { name, type, end } = readQuestion(query);
    queries.push(name);
    const addresses = records[name];
    if (addresses === "silent") return;

    const matching = (addresses ?? []).filter((address) => isIP(address) === FAMILY_BY_TYPE[type]);
    const header = words(
      query.readUInt16BE(0),
      ANSWER_FLAGS | (addresses ? 0 : NO_SUCH_NAME),
      1,
      matching.length,
      0,
      0,
    );
    const answers = matching.map((address) => answerRecord(type, address));
    socket.send(Buffer.concat([header, query.subarray(HEADER_BYTES, end), ...answers]), peer.port, peer.address);
  });
  await once(socket.bind(0, "127.0.0.1"), "listening");

  return {
    address: `127.0.0.1:${socket.address().port}`,
    records,
    queries,
    close: () => new Promise((resolve) => socket.close(resolve)),
  };
}

function readQuestion(query: Buffer): { name: string; type: number; end: number } {
  const labels: string[] = [];
  let at = HEADER_BYTES;
  for (let length = query.readUInt8(at++); length > 0; length = query.readUInt8(at++)) {
    labels.push(query.toString("latin1", at, at + length));
    at += length;
  }
  return { name: labels.join(".").toLowerCase(), type: query.readUInt16BE(at), end: at + 4 };
}

function answerRecord(type: number, address: string): Buffer {
  const bytes = Buffer.from(ipaddr.parse(address).toByteArray());
  const [nameOfQuestion, internetClass, noTimeToLive] = [0xc000 | HEADER_BYTES, 1, [0, 0]];
  return Buffer.concat([words(nameOfQuestion, type, internetClass, ...noTimeToLive, bytes.length), bytes]);
}

function words(...values: number[]): Buffer {
  return Buffer.from(values.flatMap((value) => [value >> 8, value & 0xff]));
}
