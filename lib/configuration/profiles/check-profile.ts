import { invalid, refuseIfAny } from "@/lib/foundation/errors";
import { checkCapture, type CaptureReport } from "@/lib/wire/capture/check-capture";
import { readCapture } from "@/lib/wire/capture/read-capture";
import { compileProfile } from "@/lib/wire/profiles/profile";
import { profileProblems } from "@/lib/wire/profiles/profile-problems";
import type { CheckProfileInput } from "./profile-schemas";

/** It has no context, so nothing of the capture or its secret can be stored. */
export function checkProfile({ capture: { request, secret, url }, ...fields }: CheckProfileInput): CaptureReport {
  const definition = { name: "unsaved", ...fields };
  refuseIfAny(profileProblems(definition));
  if (!definition.signature) throw invalid({ signature: "This profile has no signature to check." });
  const capture = readCapture(request);
  if (Object.keys(capture.headers).length === 0) {
    throw invalid({ "capture.request": "This has no headers. Paste them, one on each line, and then the body." });
  }
  if (capture.bodies[0]?.length === 0) {
    throw invalid({ "capture.request": "This has no body. Paste it below the headers, after an empty line." });
  }
  return checkCapture(compileProfile(definition), { ...capture, url: url || capture.url }, secret);
}
