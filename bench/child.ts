import { fork } from "node:child_process";
import { once } from "node:events";

export interface Child extends AsyncDisposable {
  /** Sends a message, and resolves with the next that comes back. */
  ask<Answer>(message: object): Promise<Answer>;
}

/** One of ./processes, so that it has a core's time of its own. It ends with its parent. */
export function startChild(name: string): Child {
  const child = fork(new URL(`processes/${name}.ts`, import.meta.url), { execArgv: ["--import=tsx"] });
  const ended = once(child, "exit");
  return {
    async ask<Answer>(message: object) {
      child.send(message);
      const died = ended.then(() => Promise.reject(new Error(`The ${name} process ended.`)));
      return ((await Promise.race([once(child, "message"), died])) as [Answer])[0];
    },
    async [Symbol.asyncDispose]() {
      child.kill("SIGKILL");
      await ended;
    },
  };
}

/** The child's side of `ask`. */
export function answerParent<Message>(answer: (message: Message) => unknown): void {
  process.on("disconnect", () => process.exit());
  process.on(
    "message",
    (message) => void Promise.resolve(answer(message as Message)).then((result) => process.send?.(result)),
  );
}
