import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createCertificateAuthority } from "@/testing/certificates";

/** Before any worker starts, because Node reads NODE_EXTRA_CA_CERTS only then. */
export default function globalSetup() {
  const folder = mkdtempSync(join(tmpdir(), "hookwright-authority-"));
  process.env.NODE_EXTRA_CA_CERTS = createCertificateAuthority(folder).caFile;
  return () => rmSync(folder, { recursive: true, force: true });
}
