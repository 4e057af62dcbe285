import NextLink from "next/link";
import type { ComponentProps, ReactNode } from "react";

/**
 * Next.js would ask the server about every link in view. Each page is rendered on request and gets its data from the
 * API, so a click would save nothing by that.
 */
export function Link(props: Omit<ComponentProps<typeof NextLink>, "prefetch">): ReactNode {
  return <NextLink {...props} prefetch={false} />;
}
