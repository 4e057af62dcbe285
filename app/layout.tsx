import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "./globals.css";
import type { Metadata } from "next";
import { cookies } from "next/headers";
import type { ReactNode } from "react";
import { Providers } from "@/components/shell/providers";
import { THEME_COOKIE, toTheme } from "@/components/shell/theme";

export const metadata: Metadata = {
  title: { default: "Hookwright", template: "%s · Hookwright" },
  robots: { index: false },
};

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const theme = toTheme((await cookies()).get(THEME_COOKIE)?.value);
  return (
    <html lang="en" data-theme={theme}>
      <body>
        <Providers>{children}</Providers>
      </body>
    </html>
  );
}
