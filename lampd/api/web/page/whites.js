// In a room the eye takes a warm white for white. On a screen, beside the screen's own white, the
// same values look orange. So a light that is mostly white is drawn paler, as the eye would see it.

// The green and blue of the lamp's whites, from 1900 K to 6500 K, when red is 255.
const WHITES = [[132, 5], [139, 22], [172, 89], [211, 165], [248, 254]];
const NEAR = 8;
const FADING = 10;
const TINT_KEPT = [0, 0.36, 0.45];

const clamped = (share) => Math.min(1, Math.max(0, share));

// It is 1 for a white at any brightness, and 0 for a colour.
function whiteness([red, green, blue]) {
  if (!blue || red < Math.max(green, blue)) return 0;
  const step = 255 / red; // a dim light has few levels, and so lies further from its true colour
  const upper = WHITES.findIndex(([level]) => level >= green * step);
  if (upper < 1) return 0;
  const [[fromGreen, fromBlue], [toGreen, toBlue]] = WHITES.slice(upper - 1);
  const expected = fromBlue + ((toBlue - fromBlue) * (green * step - fromGreen)) / (toGreen - fromGreen);
  return clamped(1 - (Math.abs(blue * step - expected) - NEAR - step) / FADING);
}

// A flame passes through the whites here and there, and stays as it is.
export function asSeen(leds) {
  const shares = leds.map(whiteness);
  const lit = leds.filter(([red, green, blue]) => red || green || blue).length;
  const adapted = clamped(4 * (shares.reduce((sum, share) => sum + share) / (lit || 1) - 0.4));
  if (!adapted) return leds;
  return leds.map((led, index) =>
    led.map((level, channel) => Math.round(level + adapted * shares[index] * (led[0] - level) * (1 - TINT_KEPT[channel]))),
  );
}
