import { afterAll, beforeAll } from "vitest";
import { useInstallation, type InstallationOptions } from "./installation";
import { startMailServer, type MailServer } from "./mail-server";

/** One installation for the calling test file, with an SMTP server of its own. */
export function useMailingInstallation(options: InstallationOptions = {}) {
  const smtp = {} as MailServer;
  beforeAll(async () => void Object.assign(smtp, await startMailServer()));
  afterAll(() => smtp.close());
  const app = useInstallation(() => ({
    ...options,
    settings: {
      ...options.settings,
      smtpUrl: smtp.url.replace("//", "//hooks:smtp-password@"),
      mailFrom: "hooks@example.com",
    },
  }));
  return { app, smtp };
}
