export interface Installation {
  url: string;
  setupLink: string;
  databaseUrl: string;
  platformKey: string;
  smtpUrl: string;
  mailboxUrl: string;
}

export interface Account {
  email: string;
  password: string;
}

/** Made by the set-up test. Acts as an owner in every tenant. */
export const OPERATOR = { name: "Ada Example", email: "ada@example.com", password: "correct horse battery" };

/** Playwright's workers are other processes, which inherit only the environment. */
export function shareInstallation(installation: Installation) {
  process.env.E2E_INSTALLATION = JSON.stringify(installation);
}

export function installation() {
  return JSON.parse(process.env.E2E_INSTALLATION!) as Installation;
}
