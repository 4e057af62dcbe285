// Apart from services.ts, so that the console can import it without bundling all that opens them.
import type { Pool } from "pg";
import type { Services } from "./services";

/** State that all requests share, such as a batcher: made on first use, and gone with the services it was made for. */
export function perProcess<State>(create: (services: Services) => State): (services: Services) => State {
  // A request's context is a copy of the services, so the pool is what identifies them.
  const states = new WeakMap<Pool, State>();
  return (services) => {
    if (!states.has(services.pool)) states.set(services.pool, create(services));
    return states.get(services.pool) as State;
  };
}

// Next.js bundles its own copy of every module, so only the global object is common to it and the server around it.
const SLOT = Symbol.for("hookwright.services");
const slots = globalThis as { [SLOT]?: Services };

export function shareServices(services: Services): void {
  slots[SLOT] = services;
}

export function sharedServices(): Services {
  const services = slots[SLOT];
  if (!services)
    throw new Error("The console runs inside `hookwright web`. Start it with `npm start` or `npm run dev`.");
  return services;
}
