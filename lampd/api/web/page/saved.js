// The scenes that people have saved. None is replaced unless its owner says so.

import { moveByArrows } from "./arrows.js";
import { call, follow } from "./connection.js";
import { askBeforeReplacing, field, openDialog } from "./dialogs.js";
import { $, capitalised, element, iconButton, showRows } from "./elements.js";
import { tile } from "./previews.js";
import { attempt, command, post, tell } from "./toasts.js";

let format;

async function bringIn(file, replace) {
  const { imported, stored } = await call(`saved/import?replace=${replace}`, file);
  if (!stored) throw new Error("Imported, but it could not be stored, so a restart will lose it.");
  return imported;
}

// `store` takes a name and whether it may replace. To keep both, the new one is numbered.
function storeAs(name, store) {
  async function numbered(number) {
    await store(`${name} ${number}`, false).catch((error) => {
      if (error.status !== 409) throw error;
      return numbered(number + 1);
    });
  }
  return askBeforeReplacing((replace) => store(name, replace), () => numbered(2));
}

async function bringBack(scene) {
  const isBack = await storeAs(scene.name, async (name, replace) => {
    const program = name === scene.name ? scene.program : { ...scene.program, name: capitalised(name) };
    await bringIn({ lampd_scenes: format, scenes: [{ ...scene, name, program }] }, replace);
    tell(`“${name}” is back.`);
  });
  if (!isBack) return;
  $("#forgotten").closest("section").focus({ preventScroll: true });
  $("#forgotten").hidden = true;
}

// Nothing asks "are you sure?"; the last scene to go can be brought back.
async function forget(scene) {
  if (!(await command("saved/forget", { name: scene.name }))) return;
  $("#forgotten span").textContent = `“${scene.name}” is gone.`;
  $("#forgotten").hidden = false;
  $("#forgotten button").onclick = () => attempt(() => bringBack(scene));
}

function rename({ name }) {
  const run = ({ elements: { label } }) => label.value === name || post("saved/rename", { name, new_name: label.value });
  openDialog("Rename scene", [field("New name", { name: "label", value: name, required: true })], { label: "Rename", run });
}

function savedRow() {
  const row = element("li");
  row.show = (scene) => {
    if (row.firstChild) return;
    const { name, program } = scene;
    row.append(
      tile(capitalised(name), program, () => command("saved/play", { name })),
      element("div", "tools", iconButton("pencil", `Rename ${name}`, () => rename(scene)), iconButton("cross", `Forget ${name}`, () => forget(scene))),
    );
  };
  return row;
}

function showSaved({ lampd_scenes, scenes }) {
  format = lampd_scenes;
  // A scene that is saved over is a new row, with a new preview.
  showRows($("#saved-list"), scenes, JSON.stringify, savedRow);
}

follow("saved", showSaved, { hints: ["saved"] });
moveByArrows($("#saved-list"), ".tile");

$("#save").onsubmit = (event) => {
  event.preventDefault();
  const form = event.target;
  attempt(async () => {
    if (await storeAs(form.elements.label.value, (name, replace) => post("saved", { name, replace }))) form.reset();
  });
};

$("#import").onchange = async ({ target }) => {
  const [file] = target.files;
  async function store(replace) {
    const count = await bringIn(file, replace);
    tell(`Imported ${count} ${count === 1 ? "scene" : "scenes"}.`);
  }
  if (file) await attempt(() => askBeforeReplacing(store));
  target.value = ""; // or the same file could not be chosen again
};
