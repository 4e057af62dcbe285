// The package's public surface: what `@hookwright/sdk` exports, and `hookwright` too.
export { createClient, type Client, type ClientOptions, type Schemas } from "./client";
export { HookwrightError } from "./hookwright-error";
export type { ListPath } from "./paging";
export type { BatchOptions, EventToPublish, PublishedEvent, PublishOptions } from "./publish";
export { rawJson, type RawJson } from "./raw-json";
export type { OwnProfile } from "./read-profile";
export { VerificationError, type VerificationFailure } from "./verification-error";
export { verify, type Payloads, type SignedProfile, type Verified, type VerifyOptions } from "./verify";
