import type { Route } from "../route";

export const erasureRoutes: Route[] = [];
