import { createPrivateKey, generateKeyPairSync, randomBytes, sign, X509Certificate, type KeyObject } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { isIP } from "node:net";
import { dirname, join } from "node:path";
import ipaddr from "ipaddr.js";

export interface Certificate {
  key: string;
  cert: string;
}

export interface Authority extends Certificate {
  name: string;
}

export interface CertificateOptions {
  /** Host names and addresses. TLS clients refuse `*.test`, so other `.test` names are listed one by one. */
  names?: string[];
  subject?: string;
  issuer?: Authority;
  /** It has been valid for two days. */
  daysLeft?: number;
  expired?: boolean;
  selfSigned?: boolean;
}

const AUTHORITY_NAME = "Hookwright test authority";
const AUTHORITY_KEY_FILE = "ca.key";
const USUAL_NAMES = ["localhost", "127.0.0.1", "::1", "receiver.test", "*.example.test"];
const DAY_MS = 86_400_000;

/** Makes a throwaway authority. A process trusts it when it starts with NODE_EXTRA_CA_CERTS set to `caFile`. */
export function createCertificateAuthority(dir: string): { caFile: string } {
  const { key, cert } = newAuthority(AUTHORITY_NAME);
  const caFile = join(dir, "ca.pem");
  mkdirSync(dir, { recursive: true });
  writeFileSync(join(dir, AUTHORITY_KEY_FILE), key, { mode: 0o600 });
  writeFileSync(caFile, cert);
  return { caFile };
}

/** One that nobody trusts: a root, or an intermediate of `parent`. */
export function newAuthority(name: string, parent?: Authority): Authority {
  const { privateKey, publicKey } = newKeyPair();
  const isAuthority = extension("551d13", sequence(der(0x01, Buffer.of(0xff))));
  const issuerKey = parent ? createPrivateKey(parent.key) : privateKey;
  return {
    name,
    key: toPem(privateKey),
    cert: signCertificate(name, publicKey, isAuthority, parent?.name ?? name, issuerKey, 30),
  };
}

/** For a server or a client. Unless it has an `issuer`, it is from the authority that NODE_EXTRA_CA_CERTS names. */
export function issueCertificate(options: CertificateOptions = {}): Certificate {
  const {
    names = USUAL_NAMES,
    subject = "Test receiver",
    expired,
    daysLeft = expired ? -1 : 30,
    selfSigned,
    issuer,
  } = options;
  const { privateKey, publicKey } = newKeyPair();
  const altNames = extension("551d11", sequence(...names.map(altName)));
  const issuerName = selfSigned ? subject : (issuer?.name ?? AUTHORITY_NAME);
  const issuerKey = selfSigned ? privateKey : issuer ? createPrivateKey(issuer.key) : readAuthorityKey();
  return {
    key: toPem(privateKey),
    cert: signCertificate(subject, publicKey, altNames, issuerName, issuerKey, daysLeft),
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
