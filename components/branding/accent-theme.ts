/** Red, green and blue, each from 0 to 255. */
type Rgb = number[];

const [BLACK, WHITE] = [toRgb("#000000"), toRgb("#ffffff")];

/** From globals.css: each theme's surface, and the background that leaves the least contrast. A test holds them to it. */
const LIGHT = { surface: WHITE, hover: toRgb("#f1f1f4") };
const DARK = { surface: toRgb("#121216"), hover: toRgb("#212128") };

/** The ratios of WCAG AA. */
const [TEXT_CONTRAST, CONTROL_CONTRAST] = [4.5, 3];
/** A button is known by its label, so its fill only has to show. */
const FILL_CONTRAST = 1.2;

function toRgb(hex: string): Rgb {
  return [1, 3, 5].map((start) => parseInt(hex.slice(start, start + 2), 16));
}

function toHex(color: Rgb): string {
  return `#${color.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

function luminance(color: Rgb): number {
  const linear = (value: number): number => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
  const [red = 0, green = 0, blue = 0] = color.map((channel) => linear(channel / 255));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(one: Rgb, other: Rgb): number {
  const ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

function tint(background: Rgb, color: Rgb, share: number): Rgb {
  return background.map((channel, index) => Math.round(channel + ((color[index] ?? 0) - channel) * share));
}

/** Every colour of the same hue and saturation (as in HSL), from black to white, the nearest first. */
function shadesOf(color: Rgb): Rgb[] {
  const own = (Math.max(...color) + Math.min(...color)) / 2;
  const roomAt = (lightness: number): number => Math.min(lightness, 255 - lightness);
  return [own, ...Array(256).keys()]
    .sort((one, other) => Math.abs(one - own) - Math.abs(other - own))
    .map((lightness) =>
      color.map((channel) => Math.round(lightness + ((channel - own) * roomAt(lightness)) / (roomAt(own) || 1))),
    );
}

function rolesIn(theme: typeof LIGHT, color: Rgb): Record<string, Rgb> {
  const shades = shadesOf(color);
  const nearest = (...needs: [against: Rgb, ratio: number][]): Rgb =>
    shades.find((shade) => needs.every(([against, ratio]) => contrast(shade, against) >= ratio)) ?? color;
  const button = nearest([theme.surface, theme === LIGHT ? FILL_CONTRAST : CONTROL_CONTRAST]);
  const soft = tint(theme.surface, button, 0.09);
  return {
    button,
    "button-ink": contrast(button, WHITE) >= TEXT_CONTRAST ? WHITE : BLACK,
    // Switches, ticks and steps, which have white on them in both themes.
    accent: nearest([theme.hover, CONTROL_CONTRAST], [WHITE, TEXT_CONTRAST]),
    "accent-ink": nearest([theme.hover, TEXT_CONTRAST], [soft, TEXT_CONTRAST]),
    "accent-soft": soft,
  };
}

/** The theme's variables for an accent such as `#00aaff`. Each is the nearest shade of it that meets WCAG AA. */
export function accentVariables(accentColor: string | null): Record<string, string> {
  if (!accentColor) return {};
  const [light, dark] = [rolesIn(LIGHT, toRgb(accentColor)), rolesIn(DARK, toRgb(accentColor))];
  return Object.fromEntries(
    Object.entries(light).map(([role, color]) => [
      `--color-${role}`,
      `light-dark(${toHex(color)}, ${toHex(dark[role] ?? color)})`,
    ]),
  );
}
