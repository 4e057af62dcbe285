import type { Route } from "../route";

export const brandingRoutes: Route[] = [];
