// Reads PEM as people paste it: with any line ends or none, indented, among other text, or out of a JSON string.
import { createPrivateKey, X509Certificate, type KeyObject } from "node:crypto";

export type Read<Value> = { value: Value } | { problem: string };

interface Block {
  label: string;
  /** Undefined if its END line is missing. */
  content: string | undefined;
}

const INCOMPLETE = "It is cut short or damaged. Copy it again, with its BEGIN and END lines.";
const KEY_FORMS: Record<string, "pkcs8" | "pkcs1" | "sec1"> = {
  "PRIVATE KEY": "pkcs8",
  "RSA PRIVATE KEY": "pkcs1",
  "EC PRIVATE KEY": "sec1",
};

function blocksOf(pasted: string): Block[] {
  const text = pasted.replace(/\\[nrt]|[\s\u200b]/g, " ").replace(/ +/g, " ");
  return text
    .split("-----BEGIN ")
    .slice(1)
    .map((block) => {
      const [, label = "", content] = /^([A-Z\d ]+)-----(?:(.*?)-----END \1-)?/.exec(block) ?? [];
      return { label, content };
    });
}

/** The decoder passes over whatever isn't base64, such as spaces and the `>` of a quoted e-mail. */
const bytesOf = ({ content = "" }: Block): Buffer => Buffer.from(content, "base64");
const isCertificate = ({ label }: Block): boolean => /^(X509 |TRUSTED )?CERTIFICATE$/.test(label);
const isKey = ({ label }: Block): boolean => label.endsWith("PRIVATE KEY");

function notFound(wanted: "certificate" | "private key", blocks: Block[]): { problem: string } {
  const found = [
    blocks.some(isKey) && "a private key",
    blocks.some(isCertificate) && "a certificate",
    blocks.some(({ label }) => label.endsWith("REQUEST")) && "a certificate request",
    blocks.some(({ label }) => label.endsWith("PUBLIC KEY")) && "a public key",
  ].find(Boolean);
  if (found) return { problem: `This is ${found}, not a ${wanted}.` };
  const begin = `-----BEGIN ${wanted.toUpperCase()}-----`;
  return {
    problem: `Expected a ${wanted} in PEM, which starts with ${begin}. Convert a .p12, .pfx or .der file first.`,
  };
}

/** At least one, without repeats. A key among them is passed over. */
export function readCertificates(pasted: string): Read<X509Certificate[]> {
  const blocks = blocksOf(pasted);
  if (!blocks.some(isCertificate)) return notFound("certificate", blocks);
  try {
    const certificates = blocks.filter(isCertificate).map((block) => new X509Certificate(bytesOf(block)));
    return { value: [...new Map(certificates.map((each) => [each.fingerprint256, each])).values()] };
  } catch {
    return { problem: INCOMPLETE };
  }
}

export function readPrivateKey(pasted: string): Read<KeyObject> {
  const blocks = blocksOf(pasted);
  const [block, another] = blocks.filter(isKey);
  if (!block) return notFound("private key", blocks);
  if (another) return { problem: "This holds several private keys. Give the certificate's alone." };
  if (block.label.startsWith("ENCRYPTED") || block.content?.includes("Proc-Type:")) {
    return { problem: "This key is encrypted. Remove its passphrase first: openssl pkey -in key.pem" };
  }
  const type = KEY_FORMS[block.label];
  if (!type)
    return { problem: "This kind of key isn't for TLS. Expected one that starts with -----BEGIN PRIVATE KEY-----." };
  try {
    return { value: createPrivateKey({ key: bytesOf(block), format: "der", type }) };
  } catch {
    return { problem: INCOMPLETE };
  }
}

export function certificatesAsPem(certificates: X509Certificate[]): string {
  return certificates.map((each) => each.toString()).join("");
}
