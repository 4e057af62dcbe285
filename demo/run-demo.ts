import { randomBytes } from "node:crypto";
import { openCheckedServices } from "@/cli/open-services";
import { untilStopped } from "@/cli/stop-signal";
import type { HttpServer } from "@/cli/web/http-server";
import { routeRequests } from "@/cli/web/run-web";
import type { Settings } from "@/lib/foundation/settings/settings";
import { startWorker } from "@/worker/start-worker";
import { closeEgress } from "./closed-egress";
import { SMALL_CUSTOMERS } from "./customer-scenarios";
import { publishLiveTraffic, TRAFFIC_MINUTES } from "./live-traffic";
import { ADMIN, OPERATOR, VIEWER } from "./people";
import { ROBOTICS } from "./robotics-scenario";
import type { Scenario } from "./scenario";
import { seed } from "./seed";
import { SPEECH } from "./speech-scenario";

const SCENARIOS: [Scenario, ...Scenario[]] = [ROBOTICS, SPEECH, ...SMALL_CUSTOMERS];

function welcome(url: string, password: string): string {
  return `
The demo is running at ${url}

  E-mail    ${OPERATOR.email} (or ${ADMIN.email}, ${VIEWER.email})
  Password  ${password}

All of its data is made up. Only test inboxes get real requests: the receivers at example.com are played by the demo.
Events are published for ${TRAFFIC_MINUTES} minutes. Ctrl-C stops it and deletes everything.`;
}

/** Web and worker in one process, so that both have the closed egress. */
export async function runDemo(settings: Settings, http: HttpServer, stop: AbortSignal): Promise<void> {
  const opened = await openCheckedServices(settings, "worker", true);
  const services = {
    ...opened,
    egress: closeEgress(
      opened.egress,
      SCENARIOS.flatMap(({ webhooks }) => webhooks),
    ),
  };
  try {
    const password = randomBytes(9).toString("hex");
    const tenants = await seed(services, SCENARIOS, password);
    if (stop.aborted) return;
    http.serve(routeRequests(services, http.server, false));
    const worker = await startWorker(services);
    try {
      console.log(welcome(settings.publicUrl, password));
      await publishLiveTraffic(tenants, stop);
      if (!stop.aborted) console.log("The live traffic has ended. The console stays open.");
      await untilStopped(stop);
    } finally {
      await worker.stop();
    }
  } finally {
    await http.close();
    await services.close();
  }
}
