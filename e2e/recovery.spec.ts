import type { Receiver } from "@/testing/receiver";
import type { TestApi } from "./support/api";
import { addMember, sql } from "./support/database";
import { expect, signedOutTest, signInAs, test } from "./support/fixtures";
import { dropReplies } from "./support/network";
import { button, expectAccessible, field, rows } from "./support/screen";

/** A webhook whose receiver refuses with 400, which leaves the breaker closed, and which never retries. */
function addRefusingWebhook(api: TestApi, receiver: Receiver) {
  receiver.answerWith(400);
  return api.addWebhook({ url: receiver.url, code: "orders", retryPolicy: "CUSTOM", retryDelays: [] });
}

async function expectDeadLetters(api: TestApi, total: number) {
  const count = async () => (await api.POST("/replays/preview", { body: {} })).data!;
  await expect.poll(() => count().then(({ count, skipped }) => count + skipped)).toBe(total);
}

function publishMany(api: TestApi, type: string, length: number) {
  return api.POST("/events/batch", { body: { events: Array.from({ length }, (_, data) => ({ type, data })) } });
}

/** Repairs the receiver and forgets what it has seen. */
function repair(receiver: Receiver) {
  receiver.answerWith(200);
  receiver.requests.length = 0;
}

async function typesReceived(receiver: Receiver, count: number) {
  return (await receiver.waitFor(count)).map(({ body }) => JSON.parse(body.toString()).type as string).sort();
}

test("all that match are counted, then replayed beyond the first page", async ({ page, tenant, api, receiver }) => {
  await addRefusingWebhook(api, receiver);
  await api.addWebhook({ inbox: true, status: "DISABLED", events: ["order.*"] });
  await publishMany(api, "order.created", 60);
  await api.publish("invoice.paid");
  await expectDeadLetters(api, 121);
  repair(receiver);

  await page.goto(tenant.path("/dead-letters?event=order.created"));
  await button(page, "Replay all that match").click();
  await expect(page.getByRole("dialog")).toContainText("To replay60Webhooks1Skipped60");
  await expectAccessible(page);
  await button(page, "Replay 60 dead letters").click();
  await expect(page.getByRole("status").filter({ hasText: "Replay finished" })).toContainText("60 of 60");
  expect(await typesReceived(receiver, 60)).toEqual(Array(60).fill("order.created"));
  await expectDeadLetters(api, 61);
  await button(page, "Dismiss").click();
  await expect(page.getByText("Replay finished")).toBeHidden();
});

test("a selection is replayed, and so is everything since a row", async ({ page, tenant, api, receiver }) => {
  const { id } = await addRefusingWebhook(api, receiver);
  for (const [index, type] of ["a", "b", "c", "d", "e"].entries()) {
    await api.publish(type);
    await receiver.waitFor(index + 1);
  }
  await expectDeadLetters(api, 5);
  repair(receiver);

  await page.goto(tenant.path(`/webhooks/${id}/dead-letters`));
  await field(page, "Select all on this page").check();
  await expect(page.getByText("5 selected")).toBeVisible();
  for (const type of ["a", "c", "e"]) await field(page, `Select ${type} to orders`).uncheck();
  await expect(field(page, "Select all on this page")).toBeChecked({ indeterminate: true });
  await button(page, "Replay selected").click();
  await button(page, "Replay 2 dead letters").click();
  expect(await typesReceived(receiver, 2)).toEqual(["b", "d"]);
  await expect(rows(page, "Dead letters")).toHaveCount(3);

  await button(page, "Actions for c to orders").click();
  await page.getByRole("menuitem", { name: "Replay everything since this row" }).click();
  await button(page, "Replay 2 dead letters").click();
  expect(await typesReceived(receiver, 4)).toEqual(["b", "c", "d", "e"]);
  await expect(rows(page, "Dead letters")).toHaveText([/^a/]);
});

test("a running replay is still shown on a new page, says why it waits, and can be cancelled or cut short", async ({
  page,
  tenant,
  api,
  receiver,
}) => {
  const { id } = await addRefusingWebhook(api, receiver);
  await publishMany(api, "order.created", 130);
  await expectDeadLetters(api, 130);
  // A paused webhook takes the replay's first step and no more.
  await api.PATCH("/webhooks/{id}", { params: { path: { id } }, body: { status: "PAUSED" } });

  await page.goto(tenant.path("/dead-letters"));
  await button(page, "Replay all that match").click();
  await button(page, "Replay 130 dead letters").click();
  await expect(page.getByRole("progressbar")).toHaveAttribute("aria-valuenow", "100");
  await page.goto(tenant.path("/dead-letters"));
  await expect(page.getByRole("progressbar")).toHaveAttribute("aria-valuenow", "100");
  await expect(page.getByRole("status").filter({ hasText: "Replaying" })).toContainText(
    "orders: The webhook is paused.",
  );
  await expectAccessible(page);
  await button(page, "Cancel replay").click();
  await expect(page.getByRole("status").filter({ hasText: "Replay cancelled" })).toContainText("100 of 130");
  await expect(rows(page, "Dead letters")).toHaveCount(30);

  await button(page, "Replay all that match").click();
  await button(page, "Replay 30 dead letters").click();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await api.PATCH("/webhooks/{id}", { params: { path: { id } }, body: { status: "DISABLED" } });
  await expect(page.getByRole("status").filter({ hasText: "Replay cut short" })).toContainText(
    "orders: The webhook was disabled",
  );
});

test("Recover enables a webhook and replays the dead letters of the chosen time", async ({
  page,
  tenant,
  api,
  receiver,
}) => {
  const { id } = await addRefusingWebhook(api, receiver);
  await api.publish("long.ago");
  await expectDeadLetters(api, 1);
  await sql(
    `update hookwright.webhook_delivery set finished_at = now() - interval '2 days', created_at = now() - interval '49 hours'
     where tenant_id = (select id from hookwright.tenant where slug = $1)`,
    [tenant.slug],
  );
  await page.goto(tenant.path(`/webhooks/${id}`));
  await expect(button(page, "Recover")).toBeVisible();
  await api.PATCH("/webhooks/{id}", { params: { path: { id } }, body: { status: "DISABLED" } });
  await publishMany(api, "order.created", 3);
  await expectDeadLetters(api, 4);
  repair(receiver);

  const dialog = page.getByRole("dialog");
  await expect(page.getByText("This webhook is disabled")).toBeVisible();
  await button(page, "Recover").click();
  await expect(field(dialog, "All")).toBeChecked();
  await expect(dialog).toContainText(/To replay4.*oldest .* published 2 d ago/);
  await field(dialog, "Another time").check();
  await expect(button(dialog, "Recover webhook")).toBeDisabled();
  await field(dialog, "Since").fill("2999-01-01T00:00");
  await expect(dialog).toContainText("To replay0");
  await field(dialog, "Last 24 hours").check();
  await expect(field(dialog, "Last 24 hours")).toHaveAccessibleDescription(/^Since .*\d:\d\d/);
  await expect(dialog).toContainText("To replay3");
  await expectAccessible(page);
  await api.publish("after.the.count");
  await expectDeadLetters(api, 5);
  await dropReplies(page, /\/recover$/, 1);
  await button(dialog, "Recover webhook").dblclick();
  await expect(dialog).toContainText("No answer came");
  await button(dialog, "Recover webhook").click();

  await expect(page.getByRole("status").filter({ hasText: "Replay finished" })).toContainText("3 of 3");
  expect(await typesReceived(receiver, 3)).toEqual(Array(3).fill("order.created"));
  await expect(page.getByText("Healthy")).toBeVisible();
  await expect(rows(page, "Dead letters")).toHaveText([/after\.the\.count/, /long\.ago/]);
  expect((await api.GET("/replays")).data!.data).toHaveLength(1);
});

test("ticks, an open dead letter and a count hold while others act and a reply is lost", async ({
  page,
  tenant,
  api,
  receiver,
  colleague,
}) => {
  await addRefusingWebhook(api, receiver);
  for (const type of ["a", "b", "c"]) await api.publish(type);
  await expectDeadLetters(api, 3);
  const other = (await colleague()).page;
  for (const each of [page, other]) await each.goto(tenant.path("/dead-letters"));
  for (const type of ["a", "b", "c"]) await field(page, `Select ${type} to orders`).check();
  await other.getByRole("link", { name: "a", exact: true }).click();
  await expect(button(other.getByRole("dialog"), "Replay")).toBeVisible();

  await publishMany(api, "late", 49);
  await expectDeadLetters(api, 52);
  await expect(page.getByText("3 selected, 2 of them on another page")).toBeVisible();
  await button(page, "Replay selected").click();
  await dropReplies(page, /\/replays$/, 1);
  repair(receiver);
  await button(page, "Replay 3 dead letters").dblclick();
  await expect(page.getByRole("dialog")).toContainText("No answer came");
  await expect(other.getByRole("dialog").locator("summary")).toHaveText([/Attempt 2 HTTP 200/, /Attempt 1/]);
  await expect(button(other.getByRole("dialog"), "Send again")).toBeVisible();
  await button(page, "Replay 3 dead letters").click();
  await expect(page.getByRole("status").filter({ hasText: "Replay finished" })).toContainText("3 of 3");
  expect(await typesReceived(receiver, 3)).toEqual(["a", "b", "c"]);

  await button(page, "Replay all that match").click();
  await expect(button(page, "Replay 49 dead letters")).toBeEnabled();
  receiver.answerWith(400);
  await api.publish("after.the.count");
  await expectDeadLetters(api, 50);
  repair(receiver);
  await button(page, "Replay 49 dead letters").click();
  await expect(page.getByRole("status").filter({ hasText: "49 of 49" })).toContainText("Replay finished");
  await expect(rows(page, "Dead letters")).toHaveText([/after\.the\.count/]);
  expect((await api.GET("/replays")).data!.data).toHaveLength(2);
});

test("during a rotation, Recover leaves a disabled webhook paused, and Resume asks first", async ({
  page,
  tenant,
  api,
  receiver,
}) => {
  const { id } = await api.addWebhook({ url: receiver.url, code: "orders", status: "DISABLED" });
  await api.publish("order.created");
  await expectDeadLetters(api, 1);
  const [secret] = (await api.GET("/secrets", { params: { query: { kind: "webhook" } } })).data!.data;
  await api.POST("/rotations", { body: { secretId: secret!.id, pause: true } });

  await page.goto(tenant.path(`/webhooks/${id}`));
  await button(page, "Recover").click();
  await button(page, "Recover webhook").click();
  await expect(page.getByRole("status").filter({ hasText: "Replaying" })).toContainText("The webhook is paused.");
  await expect(page.getByText("Paused until it is finished")).toBeVisible();
  await button(page, "Resume").click();
  await expect(page.getByRole("dialog")).toContainText("It is paused for a rotation");
  expect(receiver.requests).toEqual([]);
  await button(page, "Resume anyway").click();
  await expect(page.getByText("Replay finished")).toBeVisible();
  expect(receiver.requests).toHaveLength(1);
});

signedOutTest("a viewer can export dead letters, but not replay them", async ({ page, tenant, api, receiver }) => {
  const { id } = await addRefusingWebhook(api, receiver);
  await api.publish("order.created");
  await expectDeadLetters(api, 1);
  await signInAs(page.request, await addMember(tenant.slug, "VIEWER"));
  const main = page.getByRole("main");
  for (const path of ["/dead-letters", "/history", `/webhooks/${id}/dead-letters`]) {
    await page.goto(tenant.path(path));
    await expect(main.getByRole("link", { name: "order.created" })).toBeVisible();
    await expect(main.getByRole("button", { name: /^(?!Copy)/ })).toHaveText(["Any time", "Export as CSV"]);
    await expect(main.getByRole("checkbox")).toHaveCount(0);
  }
});

test("one replay whose reply is lost isn't sent twice, and Recover is offered while dead letters are left", async ({
  page,
  tenant,
  api,
  receiver,
}) => {
  const { id } = await addRefusingWebhook(api, receiver);
  const other = await api.addWebhook({ inbox: true, status: "DISABLED", code: "other" });
  await api.publish("order.created");
  await expectDeadLetters(api, 2);
  await page.goto(tenant.path("/dead-letters"));
  const row = rows(page, "Dead letters").filter({ hasText: "orders" });

  await dropReplies(page, /\/replay$/, 1);
  const failedAgain = page.waitForResponse(
    async (response) => /\/deliveries\?/.test(response.url()) && (await response.text()).includes('"attempts":2'),
  );
  await button(row, "Replay").click();
  await failedAgain;
  await expect(row.getByRole("cell", { name: "2", exact: true })).toBeVisible();
  await button(row, "Replay").click();
  await expect(page.getByText("The earlier try had worked")).toBeVisible();
  expect(receiver.requests).toHaveLength(2);

  for (const box of await rows(page, "Dead letters").getByRole("checkbox").all()) await box.check();
  await api.DELETE("/webhooks/{id}", { params: { path: { id: other.id } } });
  await expect(page.getByText("1 selected", { exact: true })).toBeVisible();

  repair(receiver);
  await api.publish("invoice.paid");
  await page.goto(tenant.path(`/webhooks/${id}`));
  await expect(page.getByText("1 dead letter is left")).toBeVisible();
  await expect(button(page, "Recover")).toBeVisible();
});

test("an event offers a backfill to a webhook that came later, which can be followed and cancelled", async ({
  page,
  tenant,
  api,
  receiver,
}) => {
  await api.publish("order.older");
  const event = await api.publish("order.paid");
  await publishMany(api, "order.created", 100);
  const { id } = await api.addWebhook({ url: receiver.url, code: "late", status: "PAUSED" });

  await page.goto(tenant.path(`/events/${event.id}`));
  await button(page, "Backfill").click();
  await expect(button(page, "Send 101 events")).toBeEnabled();
  await button(page, "Send 101 events").click();
  await expect(page.getByRole("status").filter({ hasText: "Backfilling late" })).toContainText("100 of 101 events");
  await button(page, "Cancel backfill").click();
  await expect(page.getByText("Backfill of late cancelled")).toBeVisible();

  await api.PATCH("/webhooks/{id}", { params: { path: { id } }, body: { status: "ENABLED" } });
  await button(page, "More actions").click();
  await page.getByRole("menuitem", { name: "Backfill" }).click();
  await button(page, "Send 2 events").click();
  expect(await typesReceived(receiver, 102)).toEqual([
    ...Array(100).fill("order.created"),
    "order.older",
    "order.paid",
  ]);
});

test("dead letters that were found by text are replayed only by selection", async ({ page, tenant, api, receiver }) => {
  await addRefusingWebhook(api, receiver);
  await publishMany(api, "order.created", 3);
  await expectDeadLetters(api, 3);

  await page.goto(tenant.path("/dead-letters?q=2"));
  await expect(rows(page, "Dead letters")).toHaveCount(1);
  await expect(button(page, "Replay all that match")).toBeHidden();
  await page.getByRole("button", { name: /^Actions for/ }).click();
  await expect(page.getByRole("menuitem")).toHaveText(["Replay"]);
});
