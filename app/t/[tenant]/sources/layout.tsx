"use client";

import type { ReactNode } from "react";
import { OutsidePortal } from "@/components/shell/outside-portal";
import { useTenant } from "@/components/shell/tenant-context";

export default function SourcesLayout({ children }: { children: ReactNode }): ReactNode {
  return useTenant().can("sources") ? children : <OutsidePortal />;
}
