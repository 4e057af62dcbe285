import type { Route } from "../route";

export const platformRoutes: Route[] = [];
