// The package's public surface: `import { createClient, verify } from "hookwright"`.
export { createClient, type Client, type ClientOptions, type Schemas } from "./client";
export { HookwrightError } from "./hookwright-error";
export type { BatchOptions, EventToPublish, PublishedEvent, PublishOptions } from "./publish";
export { rawJson, type RawJson } from "./raw-json";
export { VerificationError, type VerificationFailure } from "./verification-error";
export { verify, type Payloads, type SignedProfile, type Verified, type VerifyOptions } from "./verify";
