import type { ReactNode } from "react";
import { CodeBlock } from "@/components/ui/code-block";
import { useLeaveWarning } from "@/components/ui/use-leave-warning";

export const ABOUT_RECOVERY_CODES =
  "Each stands in once for your app's code. They are stored hashed, so this is the only time that they can be shown.";

export function RecoveryCodes({ codes }: { codes: string[] }): ReactNode {
  useLeaveWarning(true, "Leave this page? Save the recovery codes first: they aren't shown again.");
  return <CodeBlock title="Recovery codes" text={codes.join("\n")} />;
}
