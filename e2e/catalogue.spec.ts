import { createTestApi } from "./support/api";
import { expect, test } from "./support/fixtures";
import { button, codeBlock, expectAccessible, field, openFold, rows } from "./support/screen";

const money = { type: "integer", minimum: 0, description: "In cents." };
const invoice = {
  allOf: [{ $ref: "#/$defs/Entity" }],
  required: ["total"],
  properties: {
    total: money,
    status: { enum: ["paid", "void"] },
    replaces: { anyOf: [{ $ref: "#" }, { type: "null" }] },
  },
  $defs: {
    Entity: { type: "object", required: ["id"], properties: { id: { type: "string", description: "<b>Ours</b>" } } },
  },
};
const eventTypes = [
  {
    name: "invoice.paid",
    description: "An invoice was paid in full.",
    schema: invoice,
    example: { id: "in_1042", total: 4200 },
    enforceSchema: true,
  },
  { name: "invoice.sent", description: "An invoice was mailed to the customer." },
  { name: "invoice.settled", description: "Use invoice.paid.", deprecated: true },
  ...["created", "packed", "shipped", "returned"].map((step) => ({
    name: `order.${step}`,
    description: `An order was ${step}.`,
  })),
  { name: "ping" },
];

// Every tenant of this worker's installation sees the catalogue.
test.beforeEach(() => createTestApi().PUT("/platform/event-types", { body: { eventTypes } }));
test.afterEach(() => createTestApi().PUT("/platform/event-types", { body: { eventTypes: [] } }));

test("a customer picks types, reads their fields and sends an example; the operator reads the catalogue", async ({
  page,
  tenant,
  api,
  receiver,
}) => {
  const { id } = await api.addWebhook({ url: receiver.url, profile: "standard" });
  const box = (name: string) => page.getByRole("checkbox", { name, exact: true });
  const drawer = page.getByRole("dialog", { name: "Event type" });
  await page.goto(tenant.path(`/webhooks/${id}/settings`));
  await box("order.*").check();
  await box("order.packed").uncheck();
  await box("invoice.paid").check();
  await expect(field(page, "Events")).toHaveValue("order.created, order.returned, order.shipped, invoice.paid");
  await expect(codeBlock(page, "Body")).toContainText("in_1042");
  await expect(box("invoice.settled")).toHaveCount(0);
  await button(page, "Show 1 deprecated type").click();
  await field(page, "Events").fill("Invoice.*, typed.*");
  await expect(box("invoice.settled")).toBeChecked();
  await box("ping").check();
  await expectAccessible(page);

  await button(page, "Read about invoice.paid").click();
  await expect(drawer.getByRole("listitem")).toHaveText([
    /^idstring<b>Ours/,
    /^totalintegerIn cents/,
    /^statusstringmay be absent.*paid/,
    /^replacesobject or null/,
  ]);
  await openFold(drawer, "Fields");
  await expect(drawer.getByText("In cents.")).toHaveCount(2);
  await page.keyboard.press("Escape");
  await button(page, "Save changes").click();
  await expect
    .poll(async () => (await api.GET("/webhooks/{id}", { params: { path: { id } } })).data!.events)
    .toEqual(["Invoice.*", "typed.*", "ping"]);

  await page.goto(tenant.path(`/webhooks/${id}/test`));
  await field(page, "Type to send").selectOption("invoice.paid");
  await button(page, "Send a test event").click();
  await expect(page.getByText("Accepted with HTTP 200")).toBeVisible();
  expect(JSON.parse(receiver.requests[0].body)).toMatchObject({ type: "invoice.paid", data: { id: "in_1042" } });

  await page.goto("/platform/event-types");
  await expect(rows(page, "Event types").last()).toContainText("invoice.settled Deprecated");
  await page.getByRole("link", { name: "invoice.paid" }).click();
  await expect(codeBlock(drawer, "Example data")).toContainText("in_1042");
  await expectAccessible(page);
});
