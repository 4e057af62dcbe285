import { expect, test } from "vitest";
import { signIn } from "@/lib/accounts/sessions/sign-in";
import { useInstallation } from "@/testing/installation";

const app = useInstallation({ workers: 0 });

test("tries to sign in before set-up don't lock the new operator out", async () => {
  const account = { email: "ada@example.com", password: "a long password" };
  const tryToSignIn = () => signIn({ ...app.services, address: "127.0.0.1" }, account.email, account.password);
  await Promise.all(Array.from({ length: 10 }, tryToSignIn));

  const { setupToken: token } = app.services.keyring;
  await app.anonymous.post("/setup", { ...account, token, name: "Ada", tenant: { slug: "acme" } });
  expect(await tryToSignIn()).toHaveProperty("sessionToken");
});
