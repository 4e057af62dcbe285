import { afterEach, beforeAll, expect, test } from "vitest";
import { JOBS_SCHEMA } from "@/lib/foundation/jobs/queues";
import { registerBacklogMetrics } from "@/lib/reporting/monitoring/backlog-metrics";
import { metricsRegistry } from "@/lib/runtime/metrics";
import { useMailingInstallation } from "@/testing/mailing-installation";
import { newTenant, POLLING } from "@/testing/tenant";

const { app, smtp } = useMailingInstallation({ settings: { logLevel: "silent" } });
const MAIL_JOBS = `${JOBS_SCHEMA}.job`;
let operator, readMetrics;

beforeAll(async () => {
  operator = await (await newTenant(app)).signIn("OWNER", { isOperator: true });
  readMetrics = registerBacklogMetrics(app.services);
});
afterEach(() => void (smtp.state.refuse = {}));

const invite = (email, fields = {}) => operator.post("/members", { email, role: "ADMIN", ...fields });
const failureOf = async ({ id }) => (await operator.get("/invitations")).data.find((row) => row.id === id).mailFailure;
const unsent = () => app.sql(`select state from ${MAIL_JOBS} where name = 'mail' and state < 'completed'`);

async function whatTheOperatorSees() {
  await readMetrics();
  const metrics = await metricsRegistry(app.services).metrics();
  return { ...(await operator.get("/health/mail")), gauge: /^hookwright_mail_failing (.*)/m.exec(metrics)?.[1] };
}

/** Has the next try come at once, after `spent` of the retries. */
async function skipWait(spent = "retry_count") {
  const sql = `update ${MAIL_JOBS} set start_after = now(), retry_count = ${spent} where name = 'mail' and state = 'retry' returning id`;
  await expect.poll(() => app.sql(sql), POLLING).toHaveLength(1);
}

test.each([
  ["to", "530 5.7.0 Authentication required"],
  ["to", "554 5.7.1 Relay access denied"],
  ["auth", "535 5.7.8 Bad credentials"],
  ["from", "550 5.1.8 Sender's domain doesn't exist"],
  ["data", "554 Message rejected: the sender isn't verified"],
])("a refusal of our set-up (%s: %s) is shown to the operator and retried", async (step, reply) => {
  const email = `${step}-${reply.slice(0, 3)}@example.com`;
  smtp.state.refuse = { [step]: reply };
  const invitation = await invite(email);
  await expect.poll(() => failureOf(invitation), POLLING).toEqual({ willRetry: true, reason: null });
  expect(await whatTheOperatorSees()).toMatchObject({
    failure: { reason: expect.stringContaining(reply) },
    gauge: "1",
  });

  await skipWait();
  smtp.state.refuse = {};
  await expect.poll(() => failureOf(invitation), POLLING).toBeNull();
  expect(smtp.mailsTo(email)).toHaveLength(1);
  expect(await whatTheOperatorSees()).toEqual({ failure: null, gauge: "0" });
});

test("a refused recipient isn't retried, and is reported on the invitation, not to the operator", async () => {
  const invitation = await invite("unknown@example.com");
  await expect
    .poll(() => failureOf(invitation), POLLING)
    .toEqual({ willRetry: false, reason: "550 5.1.1 No such user here" });
  await expect.poll(unsent, POLLING).toEqual([]);
  expect(await whatTheOperatorSees()).toEqual({ failure: null, gauge: "0" });
});

test("after the last retry the invitation says so, and the operator is told until another mail goes out", async () => {
  smtp.state.refuse = { connect: "421 Try later" };
  const invitation = await invite("never@example.com");
  await skipWait("retry_limit - 1");
  await expect.poll(() => failureOf(invitation), POLLING).toEqual({ willRetry: false, reason: null });
  expect(await whatTheOperatorSees()).toMatchObject({ gauge: "1" });

  smtp.state.refuse = {};
  await invite("later@example.com");
  await expect.poll(whatTheOperatorSees, POLLING).toEqual({ failure: null, gauge: "0" });
  expect(await failureOf(invitation)).toEqual({ willRetry: false, reason: null });
});

test("a mail that still waits is dropped when its link is replaced", async () => {
  smtp.state.refuse = { connect: "421 Try later" };
  const wrong = await invite("wrong@example.com");
  await invite("right@example.com", { replaces: wrong.id });
  for (let asks = 0; asks < 2; asks++) await app.anonymous.post("/password-resets", { email: operator.email });
  await expect.poll(unsent, POLLING).toEqual([{ state: "retry" }, { state: "retry" }]);

  smtp.state.refuse = {};
  await expect.poll(unsent, POLLING).toEqual([]);
  const counts = ["wrong@example.com", "right@example.com", operator.email].map((to) => smtp.mailsTo(to).length);
  expect(counts).toEqual([0, 1, 1]);
  await app.anonymous.post("/password-resets/open", {
    token: /token=(\S+)/.exec(smtp.mailsTo(operator.email)[0].text)[1],
  });
});
