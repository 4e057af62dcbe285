import { defineConfig } from "prisma/config";

// Prisma only generates the client here. Migrations are plain SQL, run by `hookwright migrate`.
export default defineConfig({ schema: "prisma" });
