export type Theme = "light" | "dark" | "system";

/** The server reads this cookie, so the first paint already has the right colours. */
export const THEME_COOKIE = "hookwright-theme";

export function toTheme(value: string | undefined): Theme {
  return value === "light" || value === "dark" ? value : "system";
}

export function currentTheme(): Theme {
  return toTheme(document.documentElement.dataset.theme);
}

export function chooseTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  document.cookie = `${THEME_COOKIE}=${theme}; path=/; max-age=31536000; samesite=lax`;
}
