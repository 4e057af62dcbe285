import type { Services } from "./services";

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
