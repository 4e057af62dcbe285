// What one tenant's publishing does to another's.
import pg from "pg";
import {
  connectToApi,
  event,
  isAccepted,
  publishFlatOut,
  publishRate,
  publishSteadily,
  requireAccepted,
  roundTrips,
  type Answer,
  type ApiLoad,
  type Publish,
} from "../api-load";
import { startCountingReceiver } from "../counting-receiver";
import { median, progress, type Figure } from "../figures";
import type { Rig } from "../rig";
import { seedTenant } from "../seed";

const PER_SECOND = 50;
const CONNECTIONS = 64;
const WARM_UP_EVENTS = 2000;
const MAX_BODY_BYTES = 5 * 1024 * 1024;

interface Noise {
  name: string;
  webhooks: number;
  connections: number;
  make(api: ApiLoad): Promise<Answer[]>;
}

function describeStatuses(answers: Answer[]): string {
  const groups = Map.groupBy(answers, ({ status }) => status);
  const counts = Array.from(groups, ([status, { length }]) => `${length} × ${status}`).join(", ");
  return `The noisy tenant got ${counts}, the slowest after ${Math.round(Math.max(...roundTrips(answers)))} ms`;
}

/** Times a quiet tenant's publish calls alone, and then for as long as the noise lasts. */
async function publishBeside(rig: Rig, noise: Noise): Promise<Figure[]> {
  await using site = await rig.newSite();
  await using receiver = await startCountingReceiver();
  await using noisyReceiver = await startCountingReceiver();
  const quiet = await seedTenant(site.services, receiver.url, 1);
  const noisy = await seedTenant(site.services, noisyReceiver.url, noise.webhooks);
  const started = await site.start();
  await using api = connectToApi(started.url, quiet.key);
  await using noisyApi = connectToApi(started.url, noisy.key, noise.connections);
  const publish: Publish = () => api.publish(event("to.all"));

  progress("Timing the quiet tenant alone");
  await receiver.waitFor(requireAccepted(await publishFlatOut(publish, CONNECTIONS, WARM_UP_EVENTS)).length);
  const baseline = median(roundTrips(requireAccepted(await publishSteadily(publish, PER_SECOND, 4 * PER_SECOND))));
  progress("Timing it beside the noisy one");
  const { beside, noisyAnswers } = await site.measure(async () => {
    const over = new AbortController();
    const answers = publishSteadily(publish, PER_SECOND, over.signal);
    return { noisyAnswers: await noise.make(noisyApi).finally(() => over.abort()), beside: await answers };
  });
  const notes = [describeStatuses(noisyAnswers)];
  if (!noisyAnswers.some(isAccepted)) throw new Error(`There was no noise. ${notes[0]}.`);

  const refused = beside.filter((answer) => !isAccepted(answer)).length;
  const value = median(roundTrips(beside));
  return [
    { measure: `A publish beside ${noise.name}, median`, value, baseline, unit: "ms", atMost: 5, notes },
    { measure: `Of those ${beside.length} publishes`, value: refused, unit: "refused", under: 1 },
  ];
}

export function burst(rig: Rig): Promise<Figure[]> {
  return publishBeside(rig, {
    name: "200 events for 2,000 webhooks",
    webhooks: 2000,
    connections: 200,
    make: (api) => publishFlatOut(() => api.publish(event("to.all")), 200, 200),
  });
}

/** Nothing subscribes to them, since the cost in question is that of accepting them. */
export function largeBodies(rig: Rig): Promise<Figure[]> {
  const numbers = Array.from({ length: MAX_BODY_BYTES / 2 - 32 }, (_, index) => index % 10);
  const body = Buffer.from(JSON.stringify({ type: "to.none", data: numbers }));
  return publishBeside(rig, {
    name: "5 MiB arrays on 8 connections",
    webhooks: 1,
    connections: 8,
    make: (api) => publishFlatOut(() => api.publish(body), 8, AbortSignal.timeout(10_000)),
  });
}

/** No worker runs, so that the rate is web's alone. The 10 s span two of the 5 s for which a publish waits for its key. */
export async function heldKey(rig: Rig): Promise<Figure[]> {
  await using site = await rig.newSite();
  const quiet = await seedTenant(site.services, "https://127.0.0.1:1", 1);
  const noisy = await seedTenant(site.services, "https://127.0.0.1:1", 1);
  const { url } = await site.startWeb();
  await using api = connectToApi(url, quiet.key, CONNECTIONS);
  await using noisyApi = connectToApi(url, noisy.key, 100);
  const rate = (seconds: number): Promise<number> =>
    publishRate(() => api.publish(event("to.all")), CONNECTIONS, seconds);

  progress("Loading the quiet tenant alone");
  await rate(3);
  const before = await rate(4);

  progress("Loading it beside the held key");
  const application = new pg.Client(site.databaseUrl);
  await application.connect();
  await application.query("begin");
  await application.query(
    "select hookwright.publish(slug, 'to.all', '{}', 'held') from hookwright.tenant where id = $1",
    [noisy.id],
  );
  const held = JSON.stringify({ type: "to.all", data: {}, idempotencyKey: "held" });
  const { value, waiting } = await site.measure(async () => ({
    waiting: publishSteadily(() => noisyApi.publish(held), 10, 100),
    value: await rate(10),
  }));
  await application.end();
  const noisyAnswers = await waiting;
  const notes = [describeStatuses(noisyAnswers)];
  if (noisyAnswers[0]?.status !== 503) throw new Error(`The key wasn't held. ${notes[0]}.`);

  // A shared machine's speed drifts, so the baseline is taken on both sides of the figure.
  const baseline = (before + (await rate(4))) / 2;
  return [{ measure: "Publishes beside 10 a second on a held key", value, baseline, unit: "/s", atLeast: 0.8, notes }];
}
