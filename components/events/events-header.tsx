import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useTenant } from "@/components/shell/tenant-context";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";

export function EventsHeader({ actions }: { actions: ReactNode }): ReactNode {
  const { href, isPortal } = useTenant();
  const showsTypes = usePathname().endsWith("/events/types");
  // A portal's navigation has an entry for each.
  if (isPortal) {
    return showsTypes ? (
      <PageHeader title="Event types" description="What a webhook can subscribe to." actions={actions} />
    ) : (
      <PageHeader title="Events" description="What was published." actions={actions} />
    );
  }
  const tabs = [
    { label: "Published", href: href("/events") },
    { label: "Types", href: href("/events/types") },
  ];
  return (
    <>
      <PageHeader
        title="Events"
        description="What was published, and the types that a webhook can subscribe to."
        actions={actions}
      />
      <Tabs label="Events" tabs={tabs} />
    </>
  );
}
