import { Connection } from "@/lib/foundation/db/connection";
import { connectionOptions } from "@/lib/foundation/db/pool";
import { sessionUrl } from "@/lib/foundation/db/route";
import { WAKE_CHANNEL } from "@/lib/foundation/jobs/lane-waker";
import type { Services } from "@/lib/runtime/services";
import { followUpPublishes, PUBLISHED_CHANNEL } from "../follow-up-publishes";
import type { Dispatcher } from "./dispatcher";
import { WORKER_IDLE } from "./load-sharing";

const RECONNECT_MS = 1000;
// Any role can send a notification.
const UUIDS = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;

/** Passes notifications on, so that new work needn't wait for the next poll. Answers with the function that stops it. */
export function listenForWakeUps(services: Services, dispatcher: Dispatcher): () => Promise<void> {
  const { settings, log } = services;
  const followUp = followUpPublishes(services);
  let client: Connection;
  let reconnect: NodeJS.Timeout | undefined;
  let stopped = false;

  function connect(): void {
    const connection = new Connection(connectionOptions(sessionUrl(settings), "hookwright-worker-listener"));
    const startOver = (err: unknown): void => {
      if (stopped || reconnect || client !== connection) return;
      log.debug({ err }, "Lost the connection that listens for new work");
      void connection.end();
      reconnect = setTimeout(connect, RECONNECT_MS);
    };
    client = connection;
    reconnect = undefined;
    connection.on("error", startOver);
    connection.on("notification", ({ channel, payload = "" }) => {
      if (channel === PUBLISHED_CHANNEL) followUp(payload);
      else if (payload === WORKER_IDLE) dispatcher.shareLoad();
      else dispatcher.wake(payload.match(UUIDS) ?? []);
    });
    connection
      .connect()
      .then(() => connection.query(`listen ${WAKE_CHANNEL}; listen ${PUBLISHED_CHANNEL}`))
      .then(() => dispatcher.catchUp(), startOver);
  }

  connect();
  return async () => {
    stopped = true;
    clearTimeout(reconnect);
    await client.end();
  };
}
