import { readFileSync } from "node:fs";
import { sql } from "./support/database";
import { expect, test } from "./support/fixtures";
import { button, field } from "./support/screen";

const PNG = readFileSync("examples/saas/public/logo.png");

test.afterEach(() => sql("delete from hookwright.branding"));

test("the operator previews the branding in light and dark, and saves it", async ({ page }) => {
  const previews = page.getByRole("img", { name: /^Preview/ });
  // The name and the type say SVG, whatever the bytes are.
  const choose = (buffer: Buffer) =>
    page.locator("[type=file]").setInputFiles({ name: "logo.svg", mimeType: "image/svg+xml", buffer });
  const refusal = page.getByRole("group", { name: "Logo" }).getByRole("alert");

  await page.goto("/platform/branding");
  await field(page, "Name").fill(" <Kiln> ");
  await field(page, "Accent colour").fill(" FC0 ");
  await choose(Buffer.from("<svg xmlns='http://www.w3.org/2000/svg'/>"));
  await expect(refusal).toContainText("PNG, JPEG or WebP");
  await choose(PNG.subarray(0, 30));
  await expect(refusal).toContainText("damaged");
  await choose(PNG);
  for (const preview of [previews.first(), previews.last()]) {
    await expect(preview).toContainText("<Kiln>");
    await expect(preview.locator("img")).toHaveJSProperty("naturalWidth", 96);
    await expect(preview.locator("button")).toHaveCSS("background-color", "rgb(255, 204, 0)");
    await expect(preview.locator("button")).toHaveCSS("color", "rgb(0, 0, 0)");
  }

  await button(page, "Save changes").click();
  await expect(field(page, "Accent colour")).toHaveValue("#ffcc00");
  const saved = async () => (await page.request.get("/api/v1/branding")).json();
  expect(await (await page.request.get((await saved()).logoUrl)).body()).toEqual(PNG);

  await button(page, "Remove logo").click();
  await button(page, "Save changes").click();
  await expect.poll(saved).toEqual({ name: "<Kiln>", accentColor: "#ffcc00", logoUrl: null });
});
