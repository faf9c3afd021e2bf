// Draws the 172 LEDs: the grid, and the glow that the ambient ones cast on the wall behind it.
// The canvases hold a pixel or two for each LED, and the browser enlarges them at little cost.

import { asSeen } from "./whites.js";

export const WIDTH = 10;
export const HEIGHT = 14;
export const GRID_LEDS = WIDTH * HEIGHT;
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

const PER_SIDE = 8;
const REACH = 7; // in grid cells, as all lengths here; layout.css sizes the glow to match
const PIXELS_PER_CELL = 2;
const [WALL_WIDTH, WALL_HEIGHT] = [WIDTH, HEIGHT].map((cells) => (cells + 2 * REACH) * PIXELS_PER_CELL);
const STILL_MS = 1000;

// Clockwise from the top left corner.
const CORNERS = [[0, 0], [WIDTH, 0], [WIDTH, HEIGHT], [0, HEIGHT]];
const AMBIENT_PLACES = CORNERS.flatMap(([x, y], side) => {
  const [endX, endY] = CORNERS[(side + 1) % CORNERS.length];
  return Array.from({ length: PER_SIDE }, (_, index) => {
    const along = (index + 0.5) / PER_SIDE;
    return [x + (endX - x) * along, y + (endY - y) * along];
  });
});

// For each pixel of the wall, how much of each ambient LED's light falls on it.
const WALL_SHARES = Array.from({ length: WALL_WIDTH * WALL_HEIGHT }, (_, pixel) => {
  const [x, y] = [pixel % WALL_WIDTH, Math.floor(pixel / WALL_WIDTH)].map((at) => (at + 0.5) / PIXELS_PER_CELL - REACH);
  const distance = Math.hypot(Math.max(0, -x, x - WIDTH), Math.max(0, -y, y - HEIGHT));
  const strength = 0.8 * Math.max(0, 1 - distance / REACH) ** 2.6;
  const pulls = AMBIENT_PLACES.map(([ledX, ledY]) => (2 + (x - ledX) ** 2 + (y - ledY) ** 2) ** -2);
  const total = pulls.reduce((sum, pull) => sum + pull);
  return strength ? pulls.map((pull) => (strength * pull) / total) : [];
});

export const channelsOf = (color) => [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));

export function gridImage(leds) {
  return Uint8ClampedArray.from(asSeen(leds.slice(0, GRID_LEDS)).flatMap((led) => [...led, 255]));
}

function wallImage(ambient) {
  const pixels = new Uint8ClampedArray(4 * WALL_SHARES.length);
  WALL_SHARES.forEach((shares, pixel) => {
    let red = 0, green = 0, blue = 0;
    for (let led = 0; led < shares.length; led++) {
      red += shares[led] * ambient[led][0];
      green += shares[led] * ambient[led][1];
      blue += shares[led] * ambient[led][2];
    }
    // Dim light is more transparent; it must not paint the wall dark.
    const peak = Math.max(red, green, blue);
    if (peak) pixels.set([(255 * red) / peak, (255 * green) / peak, (255 * blue) / peak, peak], 4 * pixel);
  });
  return pixels;
}

export function paint(canvas, pixels) {
  canvas.getContext("2d").putImageData(new ImageData(pixels, canvas.width), 0, 0);
}

// Gives a function that takes each frame, and draws the newest when the screen is ready for it.
export function lampView(grids, wall) {
  for (const grid of grids) Object.assign(grid, { width: WIDTH, height: HEIGHT });
  Object.assign(wall, { width: WALL_WIDTH, height: WALL_HEIGHT });
  let newest = null;
  let drawnMs = -Infinity;

  function draw() {
    const leds = newest.map(({ color }) => channelsOf(color));
    [newest, drawnMs] = [null, performance.now()];
    for (const grid of grids) paint(grid, gridImage(leds));
    paint(wall, wallImage(asSeen(leds.slice(GRID_LEDS))));
  }

  return (leds) => {
    if (!newest && reducedMotion.matches) setTimeout(draw, drawnMs + STILL_MS - performance.now());
    else if (!newest) requestAnimationFrame(draw);
    newest = leds;
  };
}
