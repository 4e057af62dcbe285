import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connect, createServer, getCACertificates, setDefaultCACertificates } from "node:tls";
import { expect, onTestFinished, test, vi } from "vitest";
import { issueCertificate } from "@/testing/certificates";
import { loadSettings } from "./load-settings";

test("NODE_EXTRA_CA_CERTS holds when it comes from .env", async () => {
  const certificate = issueCertificate({ selfSigned: true });
  const server = createServer(certificate, (socket) => socket.end()).listen(0, "127.0.0.1");
  const folder = mkdtempSync(join(tmpdir(), "hookwright-env-"));
  const [home, authorities] = [process.cwd(), getCACertificates()];
  onTestFinished(() => {
    process.chdir(home);
    vi.unstubAllEnvs();
    setDefaultCACertificates(authorities);
    server.close();
    rmSync(folder, { recursive: true });
  });
  await once(server, "listening");
  const handshake = () => once(connect((server.address() as AddressInfo).port, "127.0.0.1").resume(), "secureConnect");
  await expect(handshake()).rejects.toThrow(/self.signed/);

  writeFileSync(join(folder, "private.pem"), certificate.cert);
  writeFileSync(join(folder, ".env"), "NODE_EXTRA_CA_CERTS=private.pem\n");
  process.chdir(folder);
  vi.stubEnv("NODE_EXTRA_CA_CERTS", undefined);
  loadSettings();
  await expect(handshake()).resolves.toEqual([]);
});
