import type { ComponentProps, ReactNode } from "react";
import { Textarea } from "@/components/ui/input";

export function PemInput({
  holds = "CERTIFICATE",
  ...props
}: ComponentProps<"textarea"> & { holds?: "CERTIFICATE" | "PRIVATE KEY" }): ReactNode {
  return <Textarea code rows={4} placeholder={`-----BEGIN ${holds}-----`} {...props} />;
}
