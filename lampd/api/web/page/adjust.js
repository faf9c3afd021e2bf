// Colours and edits with no typing, for the whole lamp or for its ring or its panel alone.

import { moveByArrows } from "./arrows.js";
import { $, button, capitalised, element, icon, setLabel, showRows } from "./elements.js";
import { channelsOf } from "./lamp.js";
import { standFor } from "./showing.js";
import { perform } from "./toasts.js";
import { asSeen } from "./whites.js";

// Each is what the lamp shows when it is asked for that name.
const SWATCHES = {
  Red: "#ff0000",
  Orange: "#ffa500",
  Yellow: "#ffff00",
  Green: "#00ff00",
  Teal: "#00ffd8",
  Blue: "#0000ff",
  Purple: "#a000ff",
  Magenta: "#ff00ff",
  Pink: "#ff78b4",
  "Candle white": "#ff8b16",
  "Warm white": "#ffac59",
  "Neutral white": "#ffd3a5",
  Daylight: "#fff8fe",
  "Cold white": "#e3e7ff",
};
const THINGS = ["snow", "rain", "stars", "sparkles", "bubbles", "clock"];

const chosenPart = () => $("#zones :checked").value || undefined;
const paint = (color) => perform({ operation: "color", colors: [color], part: chosenPart() });

for (const [name, color] of Object.entries(SWATCHES)) {
  const swatch = button("swatch", () => paint(name.toLowerCase()), name);
  swatch.style.setProperty("--color", `rgb(${asSeen([channelsOf(color)])[0]})`);
  standFor(swatch, name);
  $("#swatches").append(swatch);
}
$("#any-color input").onchange = ({ target }) => paint(target.value);
moveByArrows($("#swatches"), "button");

for (const edit of document.querySelectorAll("#edits [value]")) {
  edit.onclick = () => perform({ operation: edit.value, part: chosenPart() });
}

$("#zones").onchange = () => {
  const part = chosenPart();
  for (const row of document.querySelectorAll("[data-for]")) row.hidden = (row.dataset.for === "part") !== Boolean(part);
  $("#adjusted").textContent = part ? `Adjust the ${part}` : "Adjust";
};

$("#things").append(
  ...THINGS.map((look) => {
    const add = button("chip", () => perform({ operation: "add", look }), icon("plus"), capitalised(look));
    setLabel(add, `Add ${look}`);
    return Object.assign(add, { value: look });
  }),
);

function layerRow() {
  const row = element("li");
  row.show = (name) => {
    if (row.firstChild) return;
    row.append(button("chip chosen", () => perform({ operation: "remove", look: name }), capitalised(name), icon("cross")));
    setLabel(row.firstChild, `Take away ${name}`);
  };
  return row;
}

export function showLayers(layers = []) {
  const names = new Set(layers.filter(({ name, command, zone }) => name && command && !zone).map(({ name }) => name));
  showRows($("#layers"), [...names], String, layerRow);
  for (const add of $("#things").children) add.hidden = names.has(add.value);
}
