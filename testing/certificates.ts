import { createPrivateKey, generateKeyPairSync, randomBytes, sign, X509Certificate, type KeyObject } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { isIP } from "node:net";
import { dirname, join } from "node:path";
import ipaddr from "ipaddr.js";

export interface Certificate {
  key: string;
  cert: string;
}

export interface CertificateOptions {
  /** Host names and addresses. TLS clients refuse `*.test`, so other `.test` names are listed one by one. */
  names?: string[];
  expired?: boolean;
  selfSigned?: boolean;
}

const AUTHORITY_NAME = "Hookwright test authority";
const AUTHORITY_KEY_FILE = "ca.key";
const USUAL_NAMES = ["localhost", "127.0.0.1", "::1", "receiver.test", "*.example.test"];
const DAY_MS = 86_400_000;

/** Makes a throwaway authority. A process trusts it when it starts with NODE_EXTRA_CA_CERTS set to `caFile`. */
export function createCertificateAuthority(dir: string): { caFile: string } {
  const { privateKey, publicKey } = newKeyPair();
  const isAuthority = extension("551d13", sequence(der(0x01, Buffer.of(0xff))));
  const caFile = join(dir, "ca.pem");
  mkdirSync(dir, { recursive: true });
  writeFileSync(join(dir, AUTHORITY_KEY_FILE), toPem(privateKey), { mode: 0o600 });
  writeFileSync(caFile, signCertificate(AUTHORITY_NAME, publicKey, isAuthority, AUTHORITY_NAME, privateKey, 30));
  return { caFile };
}

/** A server certificate from the authority that NODE_EXTRA_CA_CERTS names. */
export function issueCertificate({ names = USUAL_NAMES, expired, selfSigned }: CertificateOptions = {}): Certificate {
  const { privateKey, publicKey } = newKeyPair();
  const subject = "Test receiver";
  const altNames = extension("551d11", sequence(...names.map(altName)));
  const [issuer, issuerKey] = selfSigned ? [subject, privateKey] : [AUTHORITY_NAME, readAuthorityKey()];
  return {
    key: toPem(privateKey),
    cert: signCertificate(subject, publicKey, altNames, issuer, issuerKey, expired ? -1 : 30),
  };
}

function readAuthorityKey(): KeyObject {
  const caFile = process.env.NODE_EXTRA_CA_CERTS;
  if (!caFile) throw new Error("Set NODE_EXTRA_CA_CERTS to the caFile that createCertificateAuthority returned.");
  return createPrivateKey(readFileSync(join(dirname(caFile), AUTHORITY_KEY_FILE)));
}

const newKeyPair = () => generateKeyPairSync("ec", { namedCurve: "P-256" });
const toPem = (key: KeyObject) => key.export({ type: "pkcs8", format: "pem" }).toString();

// Node reads X.509 but can't write it, and a fresh machine may have no openssl command. The layout is RFC 5280's.
function signCertificate(
  subject: string,
  publicKey: KeyObject,
  onlyExtension: Buffer,
  issuer: string,
  issuerKey: KeyObject,
  daysLeft: number,
): string {
  const ecdsaWithSha256 = sequence(objectId("2a8648ce3d040302"));
  const version3 = der(0xa0, der(0x02, Buffer.of(2)));
  const serialNumber = der(0x02, Buffer.of(1), randomBytes(8));
  const content = sequence(
    version3,
    serialNumber,
    ecdsaWithSha256,
    commonName(issuer),
    sequence(daysFromNow(-2), daysFromNow(daysLeft)),
    commonName(subject),
    publicKey.export({ type: "spki", format: "der" }),
    der(0xa3, sequence(onlyExtension)),
  );
  const signature = der(0x03, Buffer.of(0), sign("sha256", content, issuerKey));
  return new X509Certificate(sequence(content, ecdsaWithSha256, signature)).toString();
}

function der(tag: number, ...parts: Buffer[]): Buffer {
  const content = Buffer.concat(parts);
  const size = content.length;
  const length = size < 0x80 ? [size] : size < 0x100 ? [0x81, size] : [0x82, size >> 8, size & 0xff];
  return Buffer.concat([Buffer.of(tag, ...length), content]);
}

const sequence = (...parts: Buffer[]) => der(0x30, ...parts);
const objectId = (hex: string) => der(0x06, Buffer.from(hex, "hex"));
const extension = (id: string, value: Buffer) => sequence(objectId(id), der(0x04, value));
const commonName = (name: string) => sequence(der(0x31, sequence(objectId("550403"), der(0x0c, Buffer.from(name)))));

function altName(name: string): Buffer {
  return isIP(name) ? der(0x87, Buffer.from(ipaddr.parse(name).toByteArray())) : der(0x82, Buffer.from(name));
}

function daysFromNow(days: number): Buffer {
  const digits = new Date(Date.now() + days * DAY_MS).toISOString().replace(/\D/g, "");
  return der(0x17, Buffer.from(`${digits.slice(2, 14)}Z`));
}
