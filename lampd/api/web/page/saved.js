// The scenes that people have saved.

import { moveByArrows } from "./arrows.js";
import { call, follow } from "./connection.js";
import { $, button, capitalised, element, icon, setLabel, showRows } from "./elements.js";
import { tile } from "./previews.js";
import { attempt, command, tell } from "./toasts.js";

let format;

async function bringIn(file) {
  const { imported, stored } = await call("saved/import", file);
  if (!stored) throw new Error("Imported, but it could not be stored, so a restart will lose it.");
  tell(`Imported ${imported} ${imported === 1 ? "scene" : "scenes"}.`);
}

// Nothing asks "are you sure?"; the last scene to go can be brought back.
async function forget(scene) {
  if (!(await command("saved/forget", { name: scene.name }))) return;
  $("#forgotten span").textContent = `“${scene.name}” is gone.`;
  $("#forgotten").hidden = false;
  $("#forgotten button").onclick = () =>
    attempt(async () => {
      await bringIn({ lampd_scenes: format, scenes: [scene] });
      $("#forgotten").closest("section").focus({ preventScroll: true });
      $("#forgotten").hidden = true;
    });
}

function savedRow() {
  const row = element("li");
  row.show = (scene) => {
    if (row.firstChild) return;
    const remove = button("round", () => forget(scene), icon("cross"));
    setLabel(remove, `Forget ${scene.name}`);
    row.append(tile(capitalised(scene.name), scene.program, () => command("saved/play", { name: scene.name })), remove);
  };
  return row;
}

function showSaved({ lampd_scenes, scenes }) {
  format = lampd_scenes;
  // A scene that is saved over is a new row, with a new preview.
  showRows($("#saved-list"), scenes, JSON.stringify, savedRow);
}

follow("saved", showSaved, { isHint: true });
moveByArrows($("#saved-list"), ".tile");

$("#save").onsubmit = async (event) => {
  event.preventDefault();
  if (await command("saved", { name: event.target.elements.label.value })) event.target.reset();
};

$("#import").onchange = async ({ target }) => {
  if (target.files.length) await attempt(() => bringIn(target.files[0]));
  target.value = ""; // or the same file could not be chosen again
};
