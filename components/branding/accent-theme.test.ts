import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { accentVariables } from "./accent-theme";

const styles = readFileSync("app/globals.css", "utf8");
const BACKGROUNDS = ["canvas", "surface", "raised", "sunken", "hover"];

/** Each role's colour in the light theme and in the dark one, once the accent has overridden the style sheet. */
function themesWith(accent: string) {
  const overrides = Object.entries(accentVariables(accent)).map(([name, value]) => `${name}: ${value}`);
  const roles = [...(styles + overrides).matchAll(/--color-([\w-]+): light-dark\((#\w{6}), (#\w{6})\)/g)];
  return [2, 3].map((side) => Object.fromEntries(roles.map((role) => [role[1], role[side]])));
}

function contrast(...colors: string[]) {
  const [darker, lighter] = colors
    .map((hex) => [...Buffer.from(hex.slice(1), "hex")].map((byte) => byte / 255))
    .map((rgb) => rgb.map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4)))
    .map(([red, green, blue]) => 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05)
    .sort((one, other) => one - other);
  return lighter / darker;
}

test("any accent meets WCAG AA in light and in dark", () => {
  const channel = fc.oneof(fc.nat(255), fc.constantFrom(0, 255));
  const colors = fc.tuple(channel, channel, channel).map((rgb) => `#${Buffer.from(rgb).toString("hex")}`);
  const property = fc.property(colors, (accent) => {
    for (const theme of themesWith(accent)) {
      const least = (role: string, others: string[]) =>
        Math.min(...others.map((other) => contrast(theme[role], theme[other])));
      expect(least("accent-ink", [...BACKGROUNDS, "accent-soft"])).toBeGreaterThanOrEqual(4.5);
      expect(least("accent-soft", ["ink", "muted"])).toBeGreaterThanOrEqual(4.5);
      expect(least("button", ["button-ink"])).toBeGreaterThanOrEqual(4.5);
      expect(contrast(theme.accent, "#ffffff")).toBeGreaterThanOrEqual(4.5);
      expect(least("accent", BACKGROUNDS)).toBeGreaterThanOrEqual(3);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a button has the vendor's very colour wherever that shows", () => {
  expect(themesWith("#ffcc00")).toMatchObject(Array(2).fill({ button: "#ffcc00", "button-ink": "#000000" }));
  expect(themesWith("#000080")).toMatchObject([
    { button: "#000080", accent: "#000080", "accent-ink": "#000080" },
    { button: expect.stringMatching(/^#(..)\1ff$/) },
  ]);
  expect(accentVariables(null)).toEqual({});
});
