// Draws the 172 LEDs: the grid, and the glow that the ambient ones cast on the wall behind it.

const WIDTH = 10;
const HEIGHT = 14;
const GRID_LEDS = WIDTH * HEIGHT;
const PER_SIDE = 8;
// Lengths are in grid cells.
const MARGIN = 4;
const BEZEL = 0.35;
const PIXELS_PER_CELL = 40;

// Clockwise from the top left corner.
const CORNERS = [[0, 0], [WIDTH, 0], [WIDTH, HEIGHT], [0, HEIGHT]];
const AMBIENT_PLACES = CORNERS.flatMap(([x, y], side) => {
  const [endX, endY] = CORNERS[(side + 1) % CORNERS.length];
  return Array.from({ length: PER_SIDE }, (_, index) => {
    const along = (index + 0.5) / PER_SIDE;
    return [x + (endX - x) * along, y + (endY - y) * along];
  });
});

export class LampView {
  #context;
  #colors = Array(GRID_LEDS + AMBIENT_PLACES.length).fill("#000000");
  #drawPending = false;

  constructor(canvas) {
    canvas.width = (WIDTH + 2 * MARGIN) * PIXELS_PER_CELL;
    canvas.height = (HEIGHT + 2 * MARGIN) * PIXELS_PER_CELL;
    this.#context = canvas.getContext("2d");
    this.#context.scale(PIXELS_PER_CELL, PIXELS_PER_CELL);
    this.#context.translate(MARGIN, MARGIN);
    this.show([]);
  }

  show(leds) {
    for (const { id, color } of leds) this.#colors[id] = color;
    if (this.#drawPending) return;
    this.#drawPending = true;
    requestAnimationFrame(() => {
      this.#drawPending = false;
      this.#context.clearRect(-MARGIN, -MARGIN, WIDTH + 2 * MARGIN, HEIGHT + 2 * MARGIN);
      this.#drawGlow();
      this.#drawGrid();
    });
  }

  #drawGlow() {
    const context = this.#context;
    AMBIENT_PLACES.forEach(([x, y], index) => {
      const color = this.#colors[GRID_LEDS + index];
      // A dim LED lights the wall less; it must not paint it dark.
      const channels = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
      const peak = Math.max(...channels);
      if (peak === 0) return;
      const hue = channels.map((level) => Math.round((level * 255) / peak)).join(" ");
      const glow = context.createRadialGradient(x, y, 0, x, y, MARGIN);
      for (const [distance, strength] of [[0, 0.42], [0.3, 0.2], [0.6, 0.05], [1, 0]]) {
        glow.addColorStop(distance, `rgb(${hue} / ${(strength * peak) / 255})`);
      }
      context.fillStyle = glow;
      context.fillRect(x - MARGIN, y - MARGIN, 2 * MARGIN, 2 * MARGIN);
    });
  }

  #drawGrid() {
    const context = this.#context;
    context.fillStyle = "#08080a";
    context.strokeStyle = "#26262e";
    context.lineWidth = 0.04;
    context.beginPath();
    context.roundRect(-BEZEL, -BEZEL, WIDTH + 2 * BEZEL, HEIGHT + 2 * BEZEL, 0.55);
    context.fill();
    context.stroke();
    for (let id = 0; id < GRID_LEDS; id++) {
      const [x, y] = [id % WIDTH, Math.floor(id / WIDTH)];
      context.fillStyle = `${this.#colors[id]}59`; // what leaks between the LEDs
      context.fillRect(x, y, 1, 1);
      context.fillStyle = this.#colors[id];
      context.beginPath();
      context.roundRect(x + 0.06, y + 0.06, 0.88, 0.88, 0.22);
      context.fill();
    }
  }
}
