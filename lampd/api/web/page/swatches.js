// Plain colours and whites.

import { moveByArrows } from "./arrows.js";
import { call, inTurn } from "./connection.js";
import { $, button, setLabel } from "./elements.js";
import { standFor } from "./showing.js";
import { attempt } from "./toasts.js";

// Each is what the lamp shows when it is asked for that name.
const SWATCHES = {
  "Candle white": "#ff8b16",
  "Warm white": "#ffac59",
  "Neutral white": "#ffd3a5",
  Daylight: "#fff8fe",
  "Cold white": "#e3e7ff",
  Red: "#ff0000",
  Yellow: "#ffff00",
  Lime: "#00ff00",
  Turquoise: "#40e0d0",
  "Dodger blue": "#1e90ff",
  Blue: "#0000ff",
  "Blue violet": "#8a2be2",
  "Hot pink": "#ff69b4",
};

const show = inTurn(({ name, color }) => {
  const command = { type: "pattern", name: "solid", params: { color } };
  return call("program", { name, steps: [{ id: "main", command, duration: null }] });
});

for (const [name, color] of Object.entries(SWATCHES)) {
  const swatch = button("swatch", () => attempt(() => show({ name, color })));
  swatch.style.setProperty("--color", color);
  setLabel(swatch, name);
  standFor(swatch, name);
  $("#any-color").before(swatch);
}

$("#any-color input").oninput = ({ target }) => attempt(() => show({ name: target.value, color: target.value }));
moveByArrows($("#swatches"), "button");
