"use client";

import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { SignedIn } from "./signed-in";
import { UsualTenant } from "./usual-tenant";

export function Home(): ReactNode {
  return <SignedIn>{(me) => <UsualTenant me={me}>{({ slug }) => redirect(`/t/${slug}`)}</UsualTenant>}</SignedIn>;
}
