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
