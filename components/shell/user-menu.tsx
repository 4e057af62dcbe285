"use client";

import { Ellipsis, LogOut, Monitor, Moon, Sun } from "lucide-react";
import type { ReactNode } from "react";
import { ROLE_WORDS } from "@/components/members/use-members";
import { endSession } from "@/components/sign-in/session";
import { Menu, MenuChoices, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { Avatar } from "./avatar";
import { useTenant } from "./tenant-context";
import { chooseTheme, currentTheme } from "./theme";

const THEMES = [
  { value: "light", label: "Light", icon: Sun },
  { value: "dark", label: "Dark", icon: Moon },
  { value: "system", label: "System", icon: Monitor },
] as const;

/** Rendered only while the menu is open, so it reads the theme afresh each time. */
function ThemeChoices(): ReactNode {
  return <MenuChoices label="Theme" value={currentTheme()} options={THEMES} onChange={chooseTheme} />;
}

export function UserMenu(): ReactNode {
  const { role, me } = useTenant();
  const name = me.name || me.email;
  const trigger = (
    <button
      type="button"
      className="flex shrink-0 items-center gap-2.5 rounded-lg px-2 py-1.5 text-left hover:bg-hover"
    >
      <Avatar name={name} round />
      <span className="min-w-0 flex-1">
        <span className="block truncate text-sm font-medium">{name}</span>
        <span className="block text-xs text-muted">{me.isOperator ? "Operator" : ROLE_WORDS[role].label}</span>
      </span>
      <span className="sr-only">account menu</span>
      <Ellipsis className="size-4 text-muted" />
    </button>
  );
  return (
    <Menu trigger={trigger} side="top" align="start" className="min-w-54">
      <p className="truncate px-2 py-1.5 text-sm">{me.email}</p>
      <MenuSeparator />
      <ThemeChoices />
      <MenuSeparator />
      <MenuItem icon={LogOut} onSelect={() => void endSession()}>
        Sign out
      </MenuItem>
    </Menu>
  );
}
