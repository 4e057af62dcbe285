import type { Services } from "@/lib/runtime/services";
import { Dispatcher } from "./lanes/dispatcher";
import { listenForWakeUps } from "./lanes/wake-listener";
import { runSchedules } from "./schedules";
import { sendQueuedMail } from "./send-mail";

export interface Worker {
  /** Lets the requests in flight finish, which takes at most a webhook's timeout. */
  stop(): Promise<void>;
}

export async function startWorker(services: Services): Promise<Worker> {
  const { tracing } = services.settings;
  const traces = tracing && (await import("./recording/traces")).startTraces(tracing, services.log);
  const stopSchedules = await runSchedules(services);
  const stopMail = await sendQueuedMail(services);
  const dispatcher = new Dispatcher(services, traces);
  const stopListening = listenForWakeUps(services, dispatcher);
  return {
    async stop() {
      await Promise.all([stopListening(), stopSchedules(), stopMail(), dispatcher.stop()]);
      await traces?.stop();
    },
  };
}
