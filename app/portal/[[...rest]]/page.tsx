import type { ReactNode } from "react";
import { PortalEntry } from "@/components/portal/portal-entry";
import { portalOrigins } from "../portal-settings";

export { portalMetadata as generateMetadata } from "../portal-settings";

export default function PortalPage(): ReactNode {
  return <PortalEntry parentOrigins={portalOrigins()} />;
}
