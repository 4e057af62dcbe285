import { startReceiver } from "@/testing/receiver";
import { verifiers } from "@/testing/verifiers";
import { expect, test } from "./support/fixtures";
import { button, expectAccessible, field, rows, takeSecret } from "./support/screen";

test("a refresh URL is set in the catalogue, and the history names what it made anew", async ({
  page,
  tenant,
  api,
  receiver,
}) => {
  const service = await startReceiver((_, response) => response.end('{"audio_url":"https://files.test/fresh"}'));
  try {
    await page.goto(tenant.path("/events/types"));
    await button(page, "New event type").first().click();
    await field(page, "Name").fill("tts.job.completed");
    await page.getByLabel("Refresh URL").fill(service.url);
    await button(page, "Add event type").click();
    const secret = await takeSecret(page);

    await api.addWebhook({ url: receiver.url });
    await api.POST("/events", { body: { type: "tts.job.completed", data: { job_id: 7 } } });
    expect((await receiver.waitFor(1))[0].body.toString()).toContain("https://files.test/fresh");
    expect(() => verifiers.standard(service.requests[0], secret, "Hookwright")).not.toThrow();

    await page.goto(tenant.path("/history"));
    await page.getByRole("link", { name: "tts.job.completed" }).first().click();
    await expect(page.getByText("aren't stored: audio_url.")).toBeVisible();
    await page.goto(tenant.path("/secrets"));
    await expect(rows(page, "Secrets").filter({ hasText: "tts.job.completed" })).toContainText("refresh URL");
    await expectAccessible(page);
  } finally {
    await service.close();
  }
});
