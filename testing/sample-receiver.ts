import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { request, type OutgoingHttpHeaders } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import type { Sample } from "@/lib/reporting/receiver-samples";
import type { Answer } from "./receiver";
import { freePort } from "./running-app";

export interface PlainRequest {
  headers: OutgoingHttpHeaders;
  body: Buffer;
}

function post(port: number, { headers, body }: PlainRequest): Promise<number> {
  return new Promise((resolve, reject) => {
    const own = { ...headers, "content-length": body.length };
    request({ host: "127.0.0.1", port, method: "POST", headers: own, agent: false }, (response) =>
      response.resume().on("end", () => resolve(response.statusCode!)),
    )
      .on("error", reject)
      .end(body);
  });
}

/** Saves a sample and runs it with its own command, as its reader would, until the test ends. */
export async function launchSample({ fileName, command, code }: Sample, env: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), "hookwright-sample-"));
  writeFileSync(join(folder, fileName), code);
  const port = Number(env.PORT ?? (await freePort()));
  const [program, ...args] = command.split(" ");
  // In a process group of its own, because Go and PHP start the server as a child.
  const child = spawn(program === "node" ? process.execPath : program!, args, {
    cwd: folder,
    env: { ...process.env, PORT: String(port), WEBHOOK_STATE_DIR: join(folder, "state"), GOTMPDIR: folder, ...env },
    detached: true,
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", (text) => (output += text));
  const ended = once(child, "close").then(() => child.exitCode);
  onTestFinished(async () => {
    if (child.pid && child.exitCode === null) process.kill(-child.pid, "SIGKILL");
    await ended;
    rmSync(folder, { recursive: true, force: true });
  });

  /** The ids that it has printed after this word. */
  const ids = (word: "saved" | "processed") =>
    [...output.matchAll(new RegExp(`${word} ((?:evt|dlv)_[0-9A-Z]{26})`, "g"))].map(([, id]) => id);
  return { port, ended, ids, output: () => output, post: (plain: PlainRequest) => post(port, plain) };
}

export async function startSample(sample: Sample, env: Record<string, string>) {
  const launched = await launchSample(sample, env);
  await vi.waitFor(() => expect(launched.output()).toContain(`http://127.0.0.1:${launched.port}`), {
    timeout: 100_000,
  });
  /** Makes an HTTPS receiver a proxy for the sample. */
  const proxy: Answer = async (received, response) => response.writeHead(await launched.post(received)).end();
  return { ...launched, proxy };
}
