import { createPrivateKey } from "node:crypto";
import { expect, test } from "vitest";
import { issueCertificate, newAuthority } from "@/testing/certificates";
import { certificateInput, privateKeyInput } from "./certificate-schemas";

const issuer = newAuthority("Issuer");
const { cert, key } = issueCertificate({ issuer });
const keyAs = (options: object) => createPrivateKey(key).export({ format: "pem", type: "sec1", ...options }) as string;
const locked = { cipher: "aes-128-cbc", passphrase: "secret" };

test.each<[string, (pem: string) => string]>([
  ["CRLF and a byte-order mark", (pem) => `\uFEFF${pem.replaceAll("\n", "\r\n")}`],
  ["indented, with no-break spaces", (pem) => pem.replaceAll(" ", "\u00a0").replaceAll("\n", " \n\t  ")],
  ["on one line", (pem) => pem.replaceAll("\n", "")],
  ["as a JSON string", (pem) => JSON.stringify(pem.replaceAll("\n", "\r\n")).replaceAll("/", "\\/")],
  ["quoted in an e-mail", (pem) => `Here it is:\n${pem.replace(/^/gm, "> ")}\nRegards`],
  ["among OpenSSL's notes", (pem) => pem.replaceAll("-----BEGIN", "Bag Attributes\nsubject=CN = x\n-----BEGIN")],
])("PEM is read %s", (_, paste) => {
  expect(certificateInput.parse(paste(cert + issuer.cert + cert))).toBe(cert + issuer.cert);
  expect(privateKeyInput.parse(paste(keyAs({})))).toBe(key);
});

test.each([
  [/encrypted/, privateKeyInput, keyAs(locked)],
  [/encrypted/, privateKeyInput, keyAs({ ...locked, type: "pkcs8" })],
  [/several/, privateKeyInput, key + issuer.key],
  [/cut short/, privateKeyInput, key.slice(0, 100)],
  [/isn't for TLS/, privateKeyInput, key.replaceAll("PRIVATE", "OPENSSH PRIVATE")],
  [/cut short/, certificateInput, cert + issuer.cert.slice(0, 200)],
  [/certificate request/, certificateInput, cert.replaceAll("CERTIFICATE", "CERTIFICATE REQUEST")],
  [/BEGIN CERTIFICATE/, certificateInput, "client.p12"],
])("a refusal says %s", (message, input, pasted) => {
  expect(input.safeParse(pasted).error?.issues).toMatchObject([{ message: expect.stringMatching(message) }]);
});
