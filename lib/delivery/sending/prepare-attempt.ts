// What happens to an event between being read and being signed. It runs in the worker, so SQL publishes and replays get it too.
import { failedCondition } from "@/lib/delivery/filters/failed-condition";
import type { Services } from "@/lib/runtime/services";
import type { Attempt, AttemptResult } from "./attempt";
import { withFreshFields } from "./fresh-fields";
import type { SendingConfig } from "./sending-config";
import { withTransform } from "./with-transform";

/** The delivery ends unsent, as neither a success nor a failure. */
export interface Skip {
  skipReason: string;
}

/** The attempt to go on with, a skip, or the result of one that can't be sent. */
export type Prepared = Attempt | Skip | AttemptResult;

interface Step {
  appliesTo(config: SendingConfig): boolean;
  run(services: Services, config: SendingConfig, attempt: Attempt): Prepared | Promise<Prepared>;
}

const STEPS: Step[] = [
  {
    appliesTo: ({ filter }) => filter !== null,
    async run(_services, { tenantId, filter }, attempt) {
      const failed = filter && (await failedCondition(tenantId, filter, attempt.event));
      return failed === null ? attempt : { skipReason: `It doesn't meet the filter's condition ${failed}.` };
    },
  },
  {
    appliesTo: ({ refreshes }) => refreshes.size > 0,
    run: ({ egress }, config, attempt) => withFreshFields(egress, config, attempt),
  },
  {
    appliesTo: ({ transform }) => transform !== null,
    run: async (_services, config, attempt) =>
      (await withTransform(config, attempt)) ?? { skipReason: "The transformation returned null." },
  },
];

export function needsPreparing(config: SendingConfig): boolean {
  return STEPS.some((step) => step.appliesTo(config));
}

/** `config` must be fresh, and may no longer be afterwards. `sendAttempt` then adds the credentials and the signature. */
export async function prepareAttempt(services: Services, config: SendingConfig, attempt: Attempt): Promise<Prepared> {
  let prepared: Prepared = attempt;
  for (const step of STEPS) {
    if ("event" in prepared && step.appliesTo(config)) prepared = await step.run(services, config, prepared);
  }
  return prepared;
}
