import { ApiError } from "@/components/api/api-error";
import { dataOf, type Api } from "@/components/api/client";
import { recordPause } from "./paused-record";
import type { Secret } from "./use-secrets";

export type User = Secret["usedBy"][number];

/** Changes the status only if it is `from` at this moment: the screen may be older than somebody else's change. */
async function move(api: Api, id: string, from: User["status"], status: User["status"]): Promise<boolean> {
  const params = { path: { id } };
  const current = await dataOf(api.GET("/webhooks/{id}", { params })).catch((error: ApiError) => {
    if (error.status !== 404) throw error;
  });
  if (current?.status !== from) return false;
  await dataOf(api.PATCH("/webhooks/{id}", { params, body: { status } }));
  return true;
}

/** Tries every one, then throws if any is still paused. */
export async function resumeWebhooks(api: Api, webhooks: readonly User[]): Promise<void> {
  const stuck: string[] = [];
  for (const { id, code } of webhooks) {
    await move(api, id, "PAUSED", "ENABLED").then(
      () => recordPause(id, false),
      () => stuck.push(code),
    );
  }
  if (stuck.length > 0) throw new ApiError(0, `Resuming failed. Still paused: ${stuck.join(", ")}.`);
}

/** Pauses those that are enabled, then runs `replace`. If anything fails, the ones that it paused are resumed. */
export async function pauseAndReplace<Result>(
  api: Api,
  webhooks: readonly User[],
  replace: () => Promise<Result>,
): Promise<Result & { paused: User[] }> {
  const paused: User[] = [];
  try {
    for (const webhook of webhooks) {
      if (!(await move(api, webhook.id, "ENABLED", "PAUSED"))) continue;
      paused.push(webhook);
      recordPause(webhook.id, true);
    }
    return { ...(await replace()), paused };
  } catch (error) {
    await resumeWebhooks(api, paused).catch((failure: Error) => {
      throw new ApiError(0, `${(error as Error).message} ${failure.message}`);
    });
    throw error;
  }
}
