// Tiles that play a program. The lamp renders these while it draws its own light, so a tile asks
// only once it has stayed in view, for a short loop, and keeps what it gets.

import { call } from "./connection.js";
import { button, element, setTitle } from "./elements.js";
import { GRID_LEDS, gridImage, HEIGHT, paint, reducedMotion, WIDTH } from "./lamp.js";
import { standFor } from "./showing.js";
import { asSeen } from "./whites.js";

const AT_A_TIME = 2;
const SETTLE_MS = 120;
const RETRY_MS = 3000;
const FRAMES = 24;
const OVERLAP = 4; // the last frames fade into the first, to hide the loop's seam
const STILL_FRAMES = 4;
const FRAME_MS = 110;
const DRAW_MS = 50;
const FIRST_MS = 8700; // by when a scene that builds up has something to show

const inView = new Set();
let fetching = 0;
let nextFetch, nextDraw;

function momentsOf({ steps }, count) {
  const wholeMs = steps.reduce((sum, step) => sum + (step.duration ?? 0), 0);
  const loopMs = FRAMES * FRAME_MS;
  // A program of several steps is shown whole, in time lapse.
  const [firstMs, spanMs] = steps.length > 1 ? [0, Math.max(1.2 * wholeMs, loopMs)] : [FIRST_MS, loopMs];
  return Array.from({ length: count }, (_, index) => Math.round(firstMs + (index * spanMs) / count));
}

const mixed = (from, to, share) => from.map((level, at) => level + (to[at] - level) * share);

function looped(frames) {
  const length = frames.length - OVERLAP;
  return frames
    .slice(0, length)
    .map((frame, index) => (index < OVERLAP ? mixed(frames[length + index], frame, index / OVERLAP) : frame));
}

function brightest(frames) {
  const sums = frames.map((frame) => frame.reduce((sum, level) => sum + level, 0));
  return frames[sums.indexOf(Math.max(...sums))];
}

function meanColor(leds) {
  return [0, 1, 2].map((channel) => Math.round(leds.reduce((sum, led) => sum + led[channel], 0) / leds.length));
}

class Preview {
  canvas = Object.assign(element("canvas", "leds"), { width: WIDTH, height: HEIGHT });
  wall = element("span", "wall", element("span", "bezel", this.canvas));
  frames = [];
  askedFor = 0;

  constructor(program) {
    this.program = program;
    this.wall.preview = this;
  }

  async fetch(count) {
    this.askedFor = count;
    const { frames } = await call("render", { program: this.program, at_ms: momentsOf(this.program, count) });
    const pixels = frames.map(gridImage);
    this.frames = count === FRAMES ? looped(pixels) : [];
    this.wall.style.setProperty("--glow", `rgb(${meanColor(frames.flatMap((leds) => asSeen(leds.slice(GRID_LEDS))))})`);
    paint(this.canvas, brightest(pixels));
  }

  drawAt(ms) {
    const { frames } = this;
    const index = Math.floor(ms / FRAME_MS);
    paint(this.canvas, mixed(frames[index % frames.length], frames[(index + 1) % frames.length], ms / FRAME_MS - index));
  }
}

function fetchSoon(afterMs = SETTLE_MS) {
  clearTimeout(nextFetch);
  nextFetch = setTimeout(fetchWhatShows, afterMs);
}

function fetchWhatShows() {
  nextFetch = null;
  const count = reducedMotion.matches ? STILL_FRAMES : FRAMES;
  for (const preview of inView) {
    if (document.hidden || fetching === AT_A_TIME) return;
    if (preview.askedFor < count) fetchOne(preview, count);
  }
}

async function fetchOne(preview, count) {
  fetching++;
  try {
    await preview.fetch(count);
    animate();
  } catch ({ status }) {
    // A program that is too large or too slow to render would be so again.
    if (status !== 400 && status !== 413) {
      preview.askedFor = 0;
      fetchSoon(RETRY_MS);
    }
  }
  fetching--;
  if (!nextFetch) fetchWhatShows();
}

function animate() {
  nextDraw ??= setTimeout(() => {
    nextDraw = null;
    const moving = [...inView].filter((preview) => preview.frames.length);
    if (document.hidden || reducedMotion.matches || !moving.length) return;
    for (const preview of moving) preview.drawAt(performance.now());
    animate();
  }, DRAW_MS);
}

function resume() {
  fetchSoon();
  animate();
}

const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    inView[isIntersecting ? "add" : "delete"](target.preview);
  }
  resume();
});

document.addEventListener("visibilitychange", resume);
reducedMotion.addEventListener("change", resume);

export function tile(label, program, onclick) {
  const { wall } = new Preview(program);
  const made = button("tile", onclick, wall, setTitle(element("span"), label));
  standFor(made, program.name);
  observer.observe(wall);
  return made;
}
