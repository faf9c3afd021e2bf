// The volume, reading answers aloud, and limits on the brightness.

import { showLayers } from "./adjust.js";
import { call, follow, on } from "./connection.js";
import { field, openDialog } from "./dialogs.js";
import { daysNamed, setTwelveHour, timeNamed } from "./durations.js";
import { $, element, iconButton, showRows } from "./elements.js";
import { slider } from "./slider.js";
import { attempt, command, meaningOf, tell, UNDO } from "./toasts.js";

const ALOUD = "lampd-aloud";

const showVolume = slider($("#volume"), (volume) => call("sound", { volume }));

function limitRow() {
  const row = element("li", "row");
  row.show = ({ brightness, hours, days, active, ordinal }) => {
    if (row.firstChild) return;
    const when = [hours, daysNamed(days) || "Once", active && "Holds now"];
    const remove = () => command("do", meaningOf({ operation: "limit.cancel", which: { names: [`${brightness}`], ordinal } }), UNDO);
    row.append(
      element("div", "", element("h3", "", `At most ${brightness}%`), element("p", "note", when.filter(Boolean).join(" · "))),
      iconButton("cross", `Remove the limit of ${brightness}%`, remove),
    );
  };
  return row;
}

function showLimits(limits = []) {
  // A limit has no id, so it is picked by its place among those of its level.
  const placeOf = (limit) => limits.filter(({ brightness }) => brightness === limit.brightness).indexOf(limit) + 1;
  const hoursOf = ({ from, until }) => (from === until ? "All day" : `${timeNamed(from)} to ${timeNamed(until)}`);
  showRows($("#limits"), limits.map((limit) => ({ ...limit, hours: hoursOf(limit), ordinal: placeOf(limit) })), JSON.stringify, limitRow);
}

async function setLimit({ elements: { percent, from, until } }) {
  const clock = ({ value }) => ({ hour: Number(value.slice(0, 2)), minute: Number(value.slice(3, 5)) });
  const time = { at: clock(from), until: clock(until) };
  const { reply, source } = await call("do", meaningOf({ operation: "limit", percent: percent.valueAsNumber, time }));
  if (source === "none") throw new Error(reply);
  tell(reply, UNDO);
}

const refresh = follow(
  "lamp",
  ({ volume, sounds, twelve_hour, limits, program }) => {
    setTwelveHour(twelve_hour);
    showVolume(volume);
    $("#sounds").checked = sounds;
    $("#volume").classList.toggle("silent", !sounds);
    showLimits(limits);
    showLayers(program?.layers);
  },
  { hints: ["request", "acted", "sound"], section: $("#volume").closest("section") },
);

let showing;
on("lamp", ({ program_name }) => showing !== (showing = program_name) && refresh());

$("#sounds").onchange = async ({ target }) => {
  if (!(await command("sound", { on: target.checked }))) target.checked = !target.checked;
};

$("#new-limit").onclick = () =>
  openDialog(
    "New limit",
    [
      field("At most, in percent", { name: "percent", type: "number", min: 1, max: 99, value: 20, required: true }),
      element(
        "div",
        "pair",
        field("From", { name: "from", type: "time", value: "22:00", required: true }),
        field("Until", { name: "until", type: "time", value: "07:00", required: true }),
      ),
    ],
    { label: "Set limit", run: setLimit },
  );

$("#aloud").onchange = ({ target }) => attempt(() => localStorage.setItem(ALOUD, target.checked));
try {
  $("#aloud").checked = localStorage.getItem(ALOUD) === "true";
} catch {
  // A browser that blocks storage starts each visit silent.
}
