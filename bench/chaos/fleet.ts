import { setTimeout as sleep } from "node:timers/promises";
import type { Role } from "@/lib/foundation/settings/settings";
import type { Launched } from "@/testing/running-app";
import { stopProcess, type Site, type Variant } from "../rig";

const MAX_COMMAND_TRIES = 10;

interface Member {
  role: Role;
  /** A web process keeps its port. */
  url?: string;
  process?: Launched;
  variant?: Variant;
  /** A fault has it, so no other takes it. */
  isBusy: boolean;
}

/** Two web processes and three workers, each replaced by one of the current variant when it ends. */
export class Fleet {
  readonly #members: Member[] = (["worker", "web", "worker", "web", "worker"] as const).map((role) => ({
    role,
    isBusy: false,
  }));

  constructor(
    readonly site: Site,
    private variant: Variant,
  ) {}

  get urls(): string[] {
    return this.#members.flatMap(({ url }) => url ?? []);
  }

  async start(): Promise<void> {
    await Promise.all(this.#members.map((member) => this.#launch(member)));
  }

  /** `pick` chooses the victim, from 0 up to 1. */
  async kill(role: Role, pick: number): Promise<void> {
    await this.#take(this.#choose(role, pick), (member) => this.#replace(member, "SIGKILL"));
  }

  async freeze(role: Role, pick: number, durationMs: number): Promise<void> {
    await this.#take(this.#choose(role, pick), async ({ process }) => {
      process?.child.kill("SIGSTOP");
      await sleep(durationMs);
      process?.child.kill("SIGCONT");
    });
  }

  /** Restarts one process after another with the change, as an operator does. */
  async roll({ settings, root }: Variant): Promise<void> {
    const variant = { settings: { ...this.variant.settings, ...settings }, root: root ?? this.variant.root };
    this.variant = variant;
    for (const member of this.#members) {
      await this.#take(member, async () => {
        if (member.variant !== this.variant) await this.#replace(member, "SIGTERM");
      });
    }
  }

  /** Runs a command to its end, and again if another fault made it fail. */
  async run(args: string[], root = this.variant.root): Promise<void> {
    for (let tries = 1; ; tries++) {
      const { code, stderr } = await this.site.launch(args, { ...this.variant, root }).finished;
      if (code === 0) return;
      if (tries === MAX_COMMAND_TRIES) throw new Error(`hookwright ${args.join(" ")} keeps failing: ${stderr}`);
      await sleep(2000);
    }
  }

  #choose(role: Role, pick: number): Member {
    const ofRole = this.#members.filter((member) => member.role === role);
    const free = ofRole.filter(({ isBusy }) => !isBusy);
    return free[Math.floor(pick * free.length)] ?? (ofRole[0] as Member);
  }

  async #take(member: Member, work: (member: Member) => Promise<void>): Promise<void> {
    while (member.isBusy) await sleep(100);
    member.isBusy = true;
    await work(member);
    member.isBusy = false;
  }

  async #replace(member: Member, signal: NodeJS.Signals): Promise<void> {
    const { process } = member;
    if (process && process.child.exitCode !== null)
      throw new Error(`A ${member.role} ended by itself: ${process.output()}`);
    if (process) await stopProcess(process, signal);
    await this.#launch(member);
  }

  async #launch(member: Member): Promise<void> {
    member.variant = this.variant;
    if (member.role === "worker") return void (member.process = await this.site.startWorker(member.variant));
    const web = await this.site.startWeb(member.url ? Number(new URL(member.url).port) : undefined, member.variant);
    [member.process, member.url] = [web, web.url];
  }
}
