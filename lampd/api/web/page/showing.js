// Marks the tiles and swatches of whatever the lamp is showing.

import { setCurrent } from "./elements.js";

let showing = null;

export function standFor(control, programName) {
  control.dataset.program = programName;
  setCurrent(control, programName === showing);
}

export function markShowing(programName) {
  if (programName === showing) return;
  showing = programName;
  for (const control of document.querySelectorAll("[data-program]")) standFor(control, control.dataset.program);
}
